package dev.trimtab.connectors.simulation.batch;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchJob.State;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.batch.JobOrder;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.BatchFaults.Fate;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedBatchTest {
  private static final Scenario SCENARIO = Scenario.generated();
  private static final UserJob WHOLE_NODE = UserJob.of(8, ofHours(1));

  @TempDir Path folder;
  private SimulatedCluster cluster;
  private SimulatedBatch batch;

  @BeforeEach
  void open() {
    cluster = SimulatedCluster.open(folder, SCENARIO);
    batch = cluster.batch();
  }

  @Test
  void aThousandTilesTakeThePapersTime() {
    batch.play(BatchScenario.EMPTY);
    Instant start = cluster.now();
    String id = run(tiles(1000, "batch-07"));

    cluster.advance(ofHours(1));

    assertThat(job(id).state()).isEqualTo(State.SUCCEEDED);
    assertThat(job(id).nodes()).containsExactly("batch-07");
    assertThat(job(id).ended()).contains(start.plusSeconds(191));
    assertThat(batch.writeCounts()).isEqualTo(Map.of(id, 2));
  }

  @Test
  void aJobStartsTheMomentThatThereIsRoom() {
    batch.play(BatchScenario.EMPTY.withNodes(1));
    Instant start = cluster.now();
    batch.submitOutside(WHOLE_NODE);
    String second = batch.submitOutside(WHOLE_NODE);
    assertThat(job(second).state()).isEqualTo(State.PENDING);

    cluster.advance(ofHours(5));

    assertThat(job(second).started()).contains(start.plus(ofHours(1)));
    assertThat(batch.writeCounts()).isEmpty();
  }

  @Test
  void aDeferredJobWakesANodeThatSleeps() {
    batch.play(BatchScenario.EMPTY.withNodes(2));
    String id = batch.submitOutside(WHOLE_NODE.optedIn().notFor(ofMinutes(10)));
    Instant due = cluster.now().plus(ofHours(3));
    batch.setEarliestStart(id, due);
    batch.sleep("batch-01");
    batch.sleep("batch-02");

    cluster.advance(ofHours(3).plusSeconds(1));
    assertThat(batch.survey().nodes())
        .extracting(BatchNode::state)
        .containsExactly(BatchNode.State.WAKING, BatchNode.State.ASLEEP);

    cluster.advance(ofMinutes(10));
    assertThat(job(id).started()).contains(due.plus(ofMinutes(2)));
  }

  @Test
  void aDrainedNodeTakesNoJob() {
    batch.play(BatchScenario.EMPTY.withNodes(2));
    batch.setDrained("batch-01", true);

    assertThat(job(batch.submitOutside(WHOLE_NODE)).nodes()).containsExactly("batch-02");
  }

  @Test
  void faultsStrikeTheNextJobs() {
    batch.play(BatchScenario.EMPTY);
    batch.faults().afflictNext(Fate.REFUSED, 1);
    assertThatThrownBy(() -> run(tiles(10, "batch-01"))).isInstanceOf(BatchRefusal.class);
    batch.faults().afflictNext(Fate.FAILS, 1);
    String failing = run(tiles(10, "batch-01"));
    batch.faults().afflictNext(Fate.HANGS, 1);
    String hanging = run(tiles(20, "batch-01"));

    cluster.advance(ofHours(2));

    assertThat(job(failing).exitCode()).hasValue(1);
    assertThat(job(hanging).state()).isEqualTo(State.FAILED);
    assertThat(job(hanging).detail()).isEqualTo("time limit reached");
    cluster.faults().failNextCalls(1);
    assertThatThrownBy(batch::survey).isInstanceOf(ClusterUnavailableException.class);
  }

  @Test
  void aJobThatCouldNeverRunIsRefused() {
    assertThatThrownBy(() -> run(tiles(10, "batch-11")))
        .isInstanceOf(BatchRefusal.class)
        .hasMessageContaining("batch-11");
  }

  @Test
  void aRestartLosesNothingHoweverOftenItWasAsked() {
    batch.setLoads("batch-03", new Loads(0.9, 0.5, Loads.UNKNOWN, 0));
    batch.sleep("batch-10");
    batch.submitOutside(WHOLE_NODE.optedIn(ofHours(20)).notFor(ofHours(10)));
    String id = run(tiles(10_000, "batch-05"));
    for (int step = 0; step < 20; step++) {
      cluster.advance(ofSeconds(777));
      batch.survey();
    }

    SimulatedBatch again = SimulatedCluster.read(folder, SCENARIO).batch();

    assertThat(again.survey()).isEqualTo(batch.survey());
    assertThat(again.follow(List.of(id))).isEqualTo(batch.follow(List.of(id))).hasSize(1);
    assertThat(again.writeCounts()).isEqualTo(batch.writeCounts());
  }

  @Test
  void atAnyTimeOfDayThereAreJobsToDefer() {
    cluster.advance(ofDays(2));
    for (int hour = 0; hour < 24; hour++) {
      cluster.advance(ofMinutes(61));
      BatchSurvey survey = batch.survey();

      assertThat(survey.jobs())
          .filteredOn(job -> job.optIn().isPresent() && job.state() == State.PENDING)
          .hasSizeGreaterThan(12);
      assertThat(survey.jobs()).anyMatch(job -> job.state() == State.RUNNING);
    }
  }

  private static Submission tiles(int count, String node) {
    return new JobOrder(Programs.TILES, count, Map.of(), 0)
        .toSubmission("key-" + count, 1, Optional.of(node));
  }

  private String run(Submission submission) {
    String id = batch.reserve(submission);
    batch.launch(id, submission);
    return id;
  }

  private BatchJob job(String id) {
    return batch.follow(List.of(id)).get(id);
  }
}
