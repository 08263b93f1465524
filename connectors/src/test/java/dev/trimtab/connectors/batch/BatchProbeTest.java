package dev.trimtab.connectors.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.connectors.energy.SiteFile;
import dev.trimtab.connectors.probes.Reading;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.Programs;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchProbeTest {
  private static final String FITTING = "servers: 10, processors-per-server: 8";

  @TempDir Path folder;

  @Test
  void aClusterThatIsAsDescribedIsHealthy() throws Exception {
    Reading reading = look(simulated(), FITTING + ", data-nodes: [batch-01]");

    assertThat(reading.healthy()).isTrue();
    assertThat(reading.detail()).startsWith("Nodes: 10, with 0 asleep and 0 unavailable. Jobs: ");
  }

  @Test
  void aSiteFileThatDisagreesIsNamed() throws Exception {
    Reading reading = look(simulated(), "servers: 12, data-nodes: [\"batch-0?\", db1]");

    assertThat(reading.healthy()).isFalse();
    assertThat(reading.detail())
        .contains(
            "servers: 12 and processors-per-server: 1, but the cluster has 10 and 8",
            "Set always-on: 9.",
            "data-nodes has db1, which no node matches");
  }

  @Test
  void unreadRowsAndTemplatesThatFitNoNodeAreFaults() throws Exception {
    Node small = new Node("n1", 4, 4, 16_384, 16_384, new Loads(0, 0, 0, 0));
    BatchNode node = new BatchNode(small, BatchNode.State.AWAKE, Set.of());

    assertThat(look(surveying(List.of(node), 2), "servers: 1, processors-per-server: 4"))
        .isEqualTo(
            Reading.down(
                "Rows of its answers that were not understood: 2. Their jobs or nodes are left out."
                    + " jobs.report needs 8 processors and 8192 MiB on one node, and none is that"
                    + " large."));
    assertThat(look(surveying(List.of(), 0), FITTING).detail()).startsWith("It lists no node.");
  }

  private BatchQueue simulated() {
    return SimulatedCluster.read(folder, Scenario.generated()).batch();
  }

  private static BatchQueue surveying(List<BatchNode> nodes, int unreadRows) {
    return (BatchQueue)
        Proxy.newProxyInstance(
            BatchQueue.class.getClassLoader(),
            new Class<?>[] {BatchQueue.class},
            (queue, method, arguments) -> new BatchSurvey(nodes, List.of(), unreadRows));
  }

  private Reading look(BatchQueue queue, String keys) throws Exception {
    SiteFile file = siteFile(keys);
    BatchSite site =
        new BatchSite(
            "hpc",
            queue,
            InstantSource.system(),
            Programs.TEMPLATES,
            Loads.EQUAL_WEIGHTS,
            Optional.of(file.green()));
    return BatchProbe.of(site).look().call();
  }

  private SiteFile siteFile(String keys) throws IOException {
    String yaml = "{busy-watts: 280, sleep-watts: 10, " + keys + "}";
    return SiteFile.read(Files.writeString(folder.resolve("site.yml"), yaml));
  }
}
