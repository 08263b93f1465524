package dev.trimtab.connectors.simulation;

import dev.trimtab.connectors.containers.ContainerCluster;
import dev.trimtab.connectors.containers.ContainerClusterContract;
import dev.trimtab.connectors.usage.UsageSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SimulatedClusterContractTest extends ContainerClusterContract {
  private SimulatedCluster cluster;

  @BeforeEach
  void open(@TempDir Path folder) {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
  }

  @Override
  protected ContainerCluster cluster() {
    return cluster;
  }

  @Override
  protected UsageSource usage() {
    return cluster;
  }

  @Override
  protected String subject() {
    return "shop/storefront/web";
  }

  @Override
  protected Instant now() {
    return cluster.now();
  }

  @Override
  protected void letRolloutFinish() {
    cluster.advance(Duration.ofMinutes(10));
  }

  @Override
  protected void causeOomKill(String name) {
    cluster.oomKill(name);
  }
}
