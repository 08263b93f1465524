package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchQueueContract;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SimulatedBatchContractTest extends BatchQueueContract {
  private SimulatedCluster cluster;

  @BeforeEach
  void open(@TempDir Path folder) {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
    cluster.batch().play(BatchScenario.EMPTY);
  }

  @Override
  protected BatchQueue queue() {
    return cluster.batch();
  }

  @Override
  protected List<String> command(int seconds, int exitCode) {
    return exitCode == 0 ? List.of("sleep", "" + seconds) : List.of("exit", "" + exitCode);
  }

  @Override
  protected Instant now() {
    return cluster.now();
  }

  @Override
  protected void letTimePass() {
    cluster.advance(Duration.ofSeconds(3));
  }

  @Override
  protected String unknownId() {
    return "7";
  }
}
