package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.connectors.cloud.VmCloud;
import dev.trimtab.connectors.cloud.VmCloudContract;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SimulatedCloudContractTest extends VmCloudContract {
  private SimulatedCluster cluster;

  @BeforeEach
  void open(@TempDir Path folder) {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
  }

  @Override
  protected VmCloud cloud() {
    return cluster.cloud();
  }

  @Override
  protected VmTemplate template() {
    return Objects.requireNonNull(Catalogue.TEMPLATES.get("small"));
  }

  @Override
  protected void letTimePass() {
    cluster.advance(Duration.ofSeconds(10));
  }
}
