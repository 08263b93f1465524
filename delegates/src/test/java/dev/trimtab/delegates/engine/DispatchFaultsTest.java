package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.simulation.batch.BatchFaults;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.jobs.JobStage;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.camunda.bpm.engine.ManagementService;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DispatchFaultsTest extends JobsProcessTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  @BeforeEach
  void coverTiles() {
    grant("tiles");
  }

  @Test
  void aFailedOrRefusedJobIsAFailedRunAndStopsNoOther() {
    batch.faults().afflictNext(BatchFaults.Fate.REFUSED, 1);
    batch.faults().afflictNext(BatchFaults.Fate.FAILS, 1);
    ProcessInstance refused = job("tiles", 10, "urgency", "2");
    ProcessInstance failed = job("tiles", 10, "urgency", "1");
    ProcessInstance good = job("tiles", 10);

    dispatch();
    dispatchAfter(MINUTE);

    assertThat(why(refused)).startsWith("The batch system refused it: ");
    BpmnAwareTests.assertThat(failed).isEnded().hasPassed("failed");
    assertThat(why(failed)).contains("with the exit code 1");
    assertThat(result(failed).exitCode()).contains(1);
    assertThat(Stream.of(refused, failed, good).map(run -> status(run).state().toString()))
        .containsExactly("failed", "failed", "succeeded");
  }

  @Test
  void aLostReplyAtEachWriteStillRunsTheJobOnce() {
    ProcessInstance run = job("tiles", 100);
    cluster.faults().loseNextReplies(2);

    dispatch();
    dispatch();
    dispatchAfter(MINUTE);

    assertThat(submitted()).isEqualTo(ids(run));
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @Test
  void aKillAfterTheIdWasStoredLaunchesThatIdAndNoOther() {
    ProcessInstance run = job("tiles", 100);
    String id = reserveAndDie(run);

    runJobs();
    dispatchAfter(MINUTE);

    assertThat(batch.writeCounts()).isEqualTo(Map.of(id, 2));
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @Test
  void aJobThatTheSystemHasForgottenEndsAsUnknownAndIsNotSentAgain() {
    ProcessInstance running = job("tiles", 100);
    dispatch();
    batch.forget(result(running).batchId().orElseThrow());
    ProcessInstance inDoubt = job("tiles", 100);
    batch.forget(reserveAndDie(inDoubt));

    runJobs();
    dispatch();

    assertThat(submitted()).isEmpty();
    for (ProcessInstance run : List.of(running, inDoubt)) {
      assertThat(result(run).state()).isEqualTo("unknown");
      assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    }
  }

  @Test
  void aLostLaunchIsMadeAgainWhereAReservationCannotBeSeen() {
    batch.faults().hideReservations();
    batch.faults().afflictNext(BatchFaults.Fate.LAUNCH_LOST, 1);
    ProcessInstance run = job("tiles", 100);

    dispatch();
    dispatchAfter(MINUTE);

    assertThat(result(run).state()).isEqualTo("succeeded");
    assertThat(batch.writeCounts()).isEqualTo(Map.of(result(run).batchId().orElseThrow(), 2));
  }

  @Test
  void aLostLaunchIsNotMadeAgainOnceItsPlanHasExpired() {
    batch.faults().hideReservations();
    batch.faults().afflictNext(BatchFaults.Fate.LAUNCH_LOST, 1);
    ProcessInstance run = job("tiles", 100);
    dispatcher().look();
    ManagementService steps = engine.getManagementService();
    assertThatThrownBy(
            () -> {
              while (stored(run).batchId().isEmpty()) {
                steps.executeJob(steps.createJobQuery().messages().list().get(0).getId());
              }
            })
        .hasMessageContaining("The launch did not reach");
    passWallTime(Duration.ofMinutes(11));

    runJobs();
    dispatch();

    assertThat(result(run).state()).isEqualTo("unknown");
    assertThat(batch.writeCounts()).isEqualTo(Map.of(result(run).batchId().orElseThrow(), 1));
  }

  @Test
  void aStrangersJobThatGotTheSameIdIsNeitherFollowedNorCancelled() {
    ProcessInstance run = job("tiles", 1000);
    dispatch();
    String strangers = occupyANode();
    giveId(run, strangers);

    cancel(run);
    dispatch();

    assertThat(batch.writeCounts()).doesNotContainKey(strangers);
    assertThat(result(run).state()).isEqualTo("unknown");
  }

  @Test
  void ofTwoJobsWithOneIdEachGetsItsOwnEnd() {
    ProcessInstance forgotten = job("tiles", 1000);
    ProcessInstance heir = job("tiles", 100);
    dispatch();
    giveId(forgotten, stored(heir).batchId().orElseThrow());

    dispatchAfter(MINUTE);

    assertThat(result(forgotten).state()).isEqualTo("unknown");
    assertThat(result(heir).state()).isEqualTo("succeeded");
  }

  @Test
  void aLaunchDoesNotReleaseAnotherJobThatGotItsId() {
    ProcessInstance run = job("tiles", 100);
    batch.forget(reserveAndDie(run));
    String held =
        batch.reserve(
            new Submission(
                "other",
                "tiles",
                List.of("true"),
                1,
                1,
                MINUTE,
                Optional.empty(),
                Optional.empty()));
    giveId(run, held);

    runJobs();
    dispatch();

    assertThat(batch.writeCounts()).containsEntry(held, 1);
    assertThat(result(run).state()).isEqualTo("unknown");
  }

  @Test
  void aReservationThatItsPlanNeverLaunchedIsCancelled() {
    ProcessInstance run = job("tiles", 100);
    reserveAndDie(run);
    passWallTime(Duration.ofHours(1));
    runJobs();

    dispatch();
    dispatch();
    dispatch();

    assertThat(why(run)).startsWith("Its plan ended before it was launched.");
    assertThat(batch.survey().jobs()).isEmpty();
  }

  @Test
  void aJobWaitsOutAClusterThatDoesNotAnswer() {
    ProcessInstance run = job("tiles", 100);
    cluster.faults().failNextCalls(1);

    dispatch();
    assertThat(why(run)).startsWith("The batch system cannot be read.");
    dispatch();
    assertThat(submitted()).isEqualTo(ids(run));
  }

  @Test
  void aJobWaitsForDrainedNodesAndPrefersOneThatIsAwake() {
    nodes.forEach(node -> batch.setDrained(node, true));
    ProcessInstance run = job("tiles", 100);
    dispatch();
    assertThat(status(run).state()).isEqualTo(RunStatus.State.WAITING);

    nodes.forEach(node -> batch.setDrained(node, false));
    batch.sleep(nodes.get(0));
    batch.setLoads(nodes.get(1), new Loads(0.9, 0.9, 0.9, 0.9));
    dispatch();
    assertThat(result(run).node()).contains(nodes.get(1));
  }

  @Test
  void cancellingTakesAJobOutOfTheQueueOrOfTheBatchSystem() {
    ProcessInstance admitted = report(10);
    dispatch();
    approve(admitted);
    dispatch();
    ProcessInstance deletedRunning = job("tiles", 1000);
    dispatch();
    ProcessInstance matched = job("tiles", 1000);
    dispatcher().look();
    cancel(matched);
    ProcessInstance queued = job("tiles", 1000);
    ProcessInstance deletedQueued = job("tiles", 1000);

    cancel(admitted);
    cancel(queued);
    runtime.deleteProcessInstance(deletedRunning.getId(), "by hand");
    housekeeping.tidy();
    runtime.deleteProcessInstance(deletedQueued.getId(), "by hand");
    dispatch();
    dispatch();
    housekeeping.tidy();
    dispatch();

    assertThat(submitted()).isEqualTo(ids(admitted, deletedRunning));
    assertThat(batch.survey().jobs()).isEmpty();
    for (ProcessInstance run : List.of(admitted, deletedRunning, matched, queued, deletedQueued)) {
      assertThat(result(run).state()).isEqualTo("cancelled");
      assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    }
    assertThat(store.jobs().unattended(CLUSTER)).isEmpty();
  }

  @Test
  void aRevertCancelsTheJobsThatHaveNotEnded() {
    ProcessInstance brief = job("tiles", 1);
    ProcessInstance lengthy = job("tiles", 1000);
    dispatch();
    dispatchAfter(MINUTE);

    ProcessInstance revert = start(Reverting.PROCESS, Map.of("planId", plan(lengthy).id()));
    dispatch();
    dispatch();
    look();

    assertThat(plan(revert).summary()).isEqualTo("Revert: Cancel a job of the type tiles in batch");
    assertThat(status(revert).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(why(lengthy)).isEqualTo("Cancelled by a revert.");
    assertThat(status(brief).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @Test
  void anotherNodesHoldKeepsThisOneAwayUntilItRunsOut() {
    ProcessInstance run = job("tiles", 100);
    Instant now = loops.independent().now();
    store.dispatchers().hold(CLUSTER, now, now.plusSeconds(30));

    dispatch();
    assertThat(submitted()).isEmpty();
    passWallTime(Duration.ofSeconds(31));
    dispatch();
    assertThat(submitted()).isEqualTo(ids(run));
  }

  /** As if the batch system had lost its state, and given the job's id out again. */
  private void giveId(ProcessInstance run, String id) {
    jdbc.update("update trimtab_job set batch_id = ? where id = ?", id, run.getId());
  }

  /** Leaves what a node leaves that dies between storing a job's id and launching it. */
  private String reserveAndDie(ProcessInstance run) {
    dispatcher().look();
    JobStage planned = Controls.change(actions(run).get(0), JobStage.class).after();
    String id = batch.reserve(planned.submission());
    store.jobs().setBatchId(run.getId(), id);
    return id;
  }
}
