package dev.trimtab.delegates.kinds.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.dispatch.Node;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchNode.State;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An outage makes a job wait. Only the cluster's shape makes it fail. */
class FloorTest {
  private static final Loads IDLE = new Loads(0, 0, 0, 0);

  @TempDir private Path folder;

  @Test
  void aClosedQueueTakesNoJobAndFailsNone() {
    BatchNode node = new BatchNode(sized(8), State.AWAKE, Set.of("gpu", "main"), Set.of("main"));

    assertThat(node.takes(Optional.of("gpu"))).isTrue();
    assertThat(node.takes(Optional.of("main"))).isFalse();
    assertThat(whyNever("main", 8, node)).isEmpty();
    assertThat(whyNever("main", 9, node)).isPresent();
    assertThat(whyNever("mian", 8, node)).contains("No node serves the queue mian.");
  }

  @Test
  void aNodeThatIsDownCountsWithItsSizeOrWithAnyIfThatIsUnknown() {
    BatchNode small = new BatchNode(sized(4), State.AWAKE, Set.of());
    BatchNode large = new BatchNode(sized(16), State.UNAVAILABLE, Set.of());
    BatchNode unsized = new BatchNode(sized(0), State.UNAVAILABLE, Set.of());

    assertThat(whyNever("main", 16, small, large)).isEmpty();
    assertThat(whyNever("main", 17, small, large)).isPresent();
    assertThat(whyNever("main", 17, small, unsized)).isEmpty();
  }

  private static Node sized(int processors) {
    long mebibytes = processors * 1024L;
    return new Node("n" + processors, processors, processors, mebibytes, mebibytes, IDLE);
  }

  private Optional<String> whyNever(String queue, int processors, BatchNode... nodes) {
    var batch = SimulatedCluster.open(folder, Scenario.generated()).batch();
    BatchSite site =
        new BatchSite("hpc", batch, InstantSource.system(), Map.of(), IDLE, Optional.empty());
    return new Floor(site, List.of(), new BatchSurvey(List.of(nodes), List.of(), 0))
        .whyNeverFits(
            new Submission(
                "k1",
                "tiles",
                List.of("true"),
                processors,
                128,
                Duration.ofMinutes(1),
                Optional.of(queue),
                Optional.empty()));
  }
}
