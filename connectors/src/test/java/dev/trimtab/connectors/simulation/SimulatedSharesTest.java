package dev.trimtab.connectors.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.connectors.shares.ShareClusterContract;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedSharesTest extends ShareClusterContract {
  @TempDir Path folder;
  private SimulatedCluster simulation;

  @BeforeEach
  void open() {
    simulation = SimulatedCluster.open(folder, Scenario.generated());
  }

  @Override
  protected ShareCluster cluster() {
    return simulation.shares();
  }

  @Override
  protected void makeOutside(Optional<String> labelledFor) {
    simulation.shares().editOutside(namespace, labelledFor, Optional.empty());
  }

  @Override
  protected void useHalf() {
    simulation.advance(Duration.ofHours(1));
  }

  @Override
  protected void eventually(BooleanSupplier holds) {
    assertThat(holds.getAsBoolean()).isTrue();
  }

  @Test
  void aShareOutlivesARestart() {
    allot(QUOTA);

    open();

    assertThat(found().quota()).contains(QUOTA);
  }
}
