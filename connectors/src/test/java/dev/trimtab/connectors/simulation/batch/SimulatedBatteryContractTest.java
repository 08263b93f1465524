package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.connectors.energy.BatteryControl;
import dev.trimtab.connectors.energy.BatteryControlContract;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SimulatedBatteryContractTest extends BatteryControlContract {
  private SimulatedCluster cluster;

  @BeforeEach
  void open(@TempDir Path folder) {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
  }

  @Override
  protected BatteryControl control() {
    return cluster.batch().green().battery().orElseThrow();
  }

  @Override
  protected Battery battery() {
    return SolarSite.SITE.battery();
  }

  @Override
  protected Instant now() {
    return cluster.now();
  }

  @Override
  protected void advance(Duration time) {
    cluster.advance(time);
  }

  @Override
  protected void disconnect() {
    cluster.batch().faults().setBatteryDead(true);
  }
}
