package dev.trimtab.delegates.engine;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.simulation.batch.BatchFaults;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An epoch that is undone, paused or disturbed. No job may be the worse for it. */
class GreenEpochFaultsTest extends EpochsProcessTest {
  private String patient;

  @BeforeEach
  void submitAJob() {
    patient = batch.submitOutside(PATIENT);
  }

  @Test
  void cancellingTheRunTakesEverythingBackButNotBeforeTheOwnersTime() {
    ProcessInstance run = inForce();

    cancel(run);

    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(reason(run)).isEqualTo("Cancelled by operator.");
    assertThat(job(patient).earliestStart()).contains(evening.plus(ofMinutes(10)));
    assertHandedBack();
    assertThat(ledger("epoch-ended")).hasSize(1);
  }

  @Test
  void aDeletedInstanceIsTidiedUpOnceTheClusterAnswers() {
    ProcessInstance run = inForce();
    runtime.deleteProcessInstance(run.getId(), "In Cockpit");
    housekeeping.tidy();

    cluster.faults().failNextCalls(2);
    housekeeping.tidyEpochs();
    assertThat(setPoint()).isEmpty();
    assertWaitsForTheSun(patient);
    housekeeping.tidyEpochs();

    assertHandedBack();
    assertThat(ledger("epoch-ended")).hasSize(1);
  }

  @Test
  void aRevertTakesAwayOneLeaveOrAll() {
    String other = batch.submitOutside(PATIENT);
    ProcessInstance run = inForce();
    String planId = plan(run).id();

    approve(
        start(
            Reverting.PROCESS, Map.of("planId", planId, "actions", numbers(run, "job " + other))));
    later(ofMinutes(1));
    assertThat(job(other).earliestStart()).contains(evening.plus(ofMinutes(10)));
    assertWaitsForTheSun(patient);

    passWallTime(ofMinutes(2));
    ProcessInstance rest = start(Reverting.PROCESS, Map.of("planId", planId));
    approve(rest);
    assertThat(status(rest).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertHandedBack();
    later(ofMinutes(1));
    assertThat(reason(run)).startsWith("The epoch's leave was withdrawn");
  }

  @Test
  void revokingTheApprovalThatReplacedItsOwnTakesEverythingBack() {
    grant(Greening.NAME);
    ProcessInstance run = scheduled(Greening.NAME, Map.of("cluster", CLUSTER));
    StandingApproval renewed = grant(Greening.NAME);
    later(ofMinutes(1));
    assertWaitsForTheSun(patient);

    new StandingDesk(loops.independent()).revoke(renewed, OPERATOR);
    later(ofMinutes(1));

    assertThat(reason(run)).startsWith("The epoch's leave was withdrawn");
    assertHandedBack();
  }

  @Test
  void withNoFeedThereIsNoPlan() {
    batch.faults().breakFeed(BatchFaults.Feed.SOLAR);

    ProcessInstance run = propose();

    BpmnAwareTests.assertThat(run).hasPassed("nothing-to-do").isEnded();
    assertThat(reason(run)).contains("The solar feed is missing, so jobs run at once.");
  }

  @Test
  void whileAFeedIsStaleJobsJustRun() {
    ProcessInstance run = inForce();
    batch.faults().makeStale(BatchFaults.Feed.SOLAR, evening);

    later(ofHours(4));
    assertThat(reason(run)).contains("The solar feed is stale", "so jobs run at once.");
    assertHandedBack();

    batch.faults().clear();
    later(ofHours(1));
    assertThat(reason(run)).doesNotContain("stale");
    assertThat(setPoint()).isPresent();
  }

  @Test
  void thePauseStopsEveryWriteEvenThoseOfAnUndo() {
    PauseSwitch pause = new PauseSwitch(loops.independent());
    ProcessInstance run = inForce();
    Map<String, Integer> writes = batch.writeCounts();

    pause.pause("operator", "Power work");
    batch.submitOutside(PATIENT);
    later(ofHours(2));
    assertThat(reason(run)).endsWith("Paused by operator: Power work");
    assertThat(setPoint()).isEmpty();
    cancel(run);
    assertThat(batch.writeCounts()).isEqualTo(writes);

    pause.resume("operator");
    housekeeping.tidyEpochs();
    assertHandedBack();
  }

  @Test
  void aStartTimeThatSomeoneElseChangedIsNeverTouchedAgain() {
    ProcessInstance run = inForce();
    Instant theirs = evening.plus(ofHours(30));

    batch.deferOutside(patient, theirs);
    later(ofHours(1));
    cancel(run);

    assertThat(job(patient).earliestStart()).contains(theirs);
    assertThat(ledger("job-left")).hasSize(1);
  }

  @Test
  void aStartTimeWhoseReplyWasLostIsStillKnownAsTrimtabs() {
    ProcessInstance run = inForce();
    String newcomer = batch.submitOutside(PATIENT);

    cluster.faults().loseNextReplies(1);
    later(ofMinutes(1));
    assertThat(reason(run)).endsWith("Deferred jobs start at the times they have.");
    assertWaitsForTheSun(newcomer);

    cancel(run);
    assertStartsAtOnce(newcomer);
  }

  @Test
  void whileTrimtabIsDownJobsStartAndTheSetPointExpires() {
    ProcessInstance run = inForce();
    Instant now = loops.independent().now();
    assertThat(store.helm(CLUSTER).take(now, now.plusSeconds(60)))
        .as("by a node that dies")
        .isTrue();

    cluster.advance(ofHours(26));
    assertThat(job(patient).state()).isEqualTo(BatchJob.State.SUCCEEDED);
    assertThat(setPoint()).isEmpty();

    later(Duration.ZERO);
    BpmnAwareTests.assertThat(run).isWaitingAt("slot-wait");
    passWallTime(ofMinutes(2));
    later(Duration.ZERO);
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(asleep()).isEmpty();
  }

  @Test
  void aBatteryThatDoesNotAnswerStopsNoJobFromWaiting() {
    ProcessInstance run = inForce();
    batch.faults().setBatteryDead(true);
    String newcomer = batch.submitOutside(PATIENT);

    later(ofMinutes(1));
    assertWaitsForTheSun(newcomer);
    assertThat(reason(run)).containsIgnoringCase("battery");

    cancel(run);
    assertStartsAtOnce(newcomer);
    assertThat(asleep()).isEmpty();
  }

  private void assertHandedBack() {
    assertStartsAtOnce(patient);
    assertThat(asleep()).isEmpty();
    assertThat(setPoint()).isEmpty();
  }
}
