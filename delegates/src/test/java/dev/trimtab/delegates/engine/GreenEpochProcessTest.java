package dev.trimtab.delegates.engine;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.simulation.batch.UserJob;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.SavingTotals;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;

/** An epoch from its proposal to its end, and the answers that it can get. */
class GreenEpochProcessTest extends EpochsProcessTest {
  @Test
  void defersAJobToTheSunAndBooksWhatThatSavedOnce() {
    String patient = batch.submitOutside(PATIENT);
    String other = batch.submitOutside(UserJob.of(8, ofHours(1)).notFor(ofMinutes(10)));
    Balance before = gridTotal();
    ProcessInstance run = propose();
    assertThat(batch.writeCounts()).isEmpty();
    assertThat(promised(run)).isPositive().isCloseTo(shown(run), within(1e-9));
    assertThat(store.plans().skipped(plan(run).id()))
        .contains(new Skip("node batch-01", "It holds data, so it never sleeps."));

    approve(run);
    BpmnAwareTests.assertThat(run).isWaitingAt("slot-wait");
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(reason(run)).startsWith("The epoch is in force until").endsWith("08:00 UTC.");
    assertWaitsForTheSun(patient);
    assertThat(asleep())
        .as("all but one for the other job, and one for jobs to come")
        .hasSizeBetween(8, 9)
        .doesNotContain("batch-01");
    assertThat(setPoint().orElseThrow().expires()).isEqualTo(evening.plus(ofMinutes(75)));

    Map<String, Integer> writes = batch.writeCounts();
    later(ofMinutes(1));
    assertThat(batch.writeCounts()).isEqualTo(writes);
    later(ofHours(1));
    assertThat(setPoint().orElseThrow().expires()).isEqualTo(evening.plus(ofMinutes(135)));

    letTheEpochEnd(run);
    BpmnAwareTests.assertThat(run).hasPassed("epoch-over", "ended").isEnded();
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(job(patient).state()).isEqualTo(BatchJob.State.SUCCEEDED);
    assertThat(batch.writeCounts()).doesNotContainKey(other);
    assertThat(asleep()).isEmpty();
    assertThat(setPoint()).isEmpty();

    LedgerEntry end = ledger("epoch-ended").get(0);
    Saving realised = end.realised().get(0);
    assertThat(realised.baseline()).isEqualTo("the same jobs run at once");
    assertThat(realised.basis()).isEqualTo(Saving.Basis.MODELLED);
    // An hour of one node is 0.27 kWh more than its sleep, and waking it adds a little.
    assertThat(realised.amount()).isBetween(0.1, 0.3);
    assertThat(grid(end.promised())).isCloseTo(shown(run), within(1e-9));
    assertThat(grid(status(run).results().realised())).isCloseTo(realised.amount(), within(1e-9));
    assertThat(gridTotal().promised() - before.promised()).isCloseTo(shown(run), within(1e-9));
    assertThat(gridTotal().realised() - before.realised())
        .isCloseTo(realised.amount(), within(1e-9));
  }

  @Test
  void whatIsUntickedIsLeftAloneByEveryReplan() {
    String ticked = batch.submitOutside(PATIENT);
    String unticked = batch.submitOutside(PATIENT);
    ProcessInstance run = propose();
    String excluded = numbers(run, "job " + unticked, "node batch-10", "battery", "arriving jobs");

    answer(run, "approver", Map.of("decision", "approve", "excluded", excluded));
    String newcomer = batch.submitOutside(PATIENT);
    later(ofMinutes(1));
    later(ofHours(1));

    assertWaitsForTheSun(ticked);
    assertThat(job(unticked).started()).isPresent();
    assertThat(batch.writeCounts()).doesNotContainKeys(unticked, newcomer, "batch-10", "battery");
  }

  @Test
  void aNewcomerWaitsNoLongerThanItsOwnerAllowsAndTeachesTheNextPlan() {
    inForce();
    String patient = batch.submitOutside(PATIENT);
    String hurried = batch.submitOutside(PATIENT.optedIn(ofHours(2)));
    String notYet = batch.submitOutside(PATIENT.notFor(ofHours(23)));

    later(ofMinutes(1));
    assertWaitsForTheSun(patient);
    assertThat(job(notYet).earliestStart().orElseThrow())
        .isAfterOrEqualTo(evening.plus(ofHours(23)));
    assertThat(job(hurried).earliestStart().orElseThrow())
        .isBeforeOrEqualTo(evening.plus(ofHours(2)));

    later(ofHours(4));
    String alike = batch.submitOutside(PATIENT);
    // It asks for 90 minutes, of which a first job is expected to take half.
    assertThat(action(propose(), "job " + alike).action().why())
        .containsPattern("for (5.|60) minutes");
  }

  @Test
  void theJobsThatAFullPlanLeavesOutAreShownAsStartingAtOnce() {
    List<String> jobs =
        Stream.generate(() -> UserJob.of(1, ofHours(1)).optedIn().notFor(ofMinutes(10)))
            .limit(30)
            .map(batch::submitOutside)
            .toList();

    ProcessInstance run = propose();

    Set<String> targets = actions(run).stream().map(JournalEntry::target).collect(toSet());
    assertThat(targets).hasSize(20);
    assertThat(promised(run)).isCloseTo(shown(run), within(1e-9));
    assertThat(store.overviews().of(plan(run).id()).timeline().orElseThrow().jobs())
        .hasSameSizeAs(jobs)
        .filteredOn(bar -> !targets.contains(bar.target()))
        .hasSize(21)
        .allMatch(bar -> bar.start() == bar.atOnce());
  }

  @Test
  void aRejectedPlanChangesNothing() {
    batch.submitOutside(PATIENT);
    ProcessInstance run = propose();

    answer(run, "approver", Map.of("decision", "reject"));
    housekeeping.tidyEpochs();

    BpmnAwareTests.assertThat(run).hasPassed("no-leave").hasNotPassed("steer").isEnded();
    assertThat(reason(run)).startsWith("The plan is rejected.");
    assertThat(batch.writeCounts()).isEmpty();
    assertThat(store.epochs().open(CLUSTER)).isEmpty();
    assertThat(ledger("epoch-ended")).isEmpty();
  }

  @Test
  void aPlanApprovedHoursLatePassesOverWhatHasStarted() {
    String started = batch.submitOutside(PATIENT);
    String waiting = batch.submitOutside(PATIENT.notFor(ofHours(4)));
    ProcessInstance run = propose();
    cluster.advance(ofHours(3));

    approve(run);

    assertThat(reason(run, "job " + started)).isEqualTo("Drifted. The job no longer waits.");
    assertThat(batch.writeCounts()).doesNotContainKey(started);
    assertWaitsForTheSun(waiting);
    assertThat(setPoint().orElseThrow().expires()).isAfter(cluster.now());
  }

  @Test
  void aPlanApprovedAfterItsEpochDoesNothing() {
    batch.submitOutside(PATIENT.notFor(ofHours(1)));
    ProcessInstance run = propose();
    cluster.advance(ofHours(12));

    approve(run);

    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(reason(run)).startsWith("No action could be applied. Its epoch ended at");
    assertThat(batch.writeCounts()).isEmpty();
  }

  @Test
  void theNextEpochTakesOverUnderAStandingApprovalAndNoJobStartsBetween() {
    String patient = batch.submitOutside(PATIENT);
    Balance before = gridTotal();
    ProcessInstance first = inForce();
    double firstPromise = promised(first);
    later(ofHours(3));
    passWallTime(ofMinutes(2));
    StandingApproval standing = grant(Greening.NAME);
    Instant start = job(patient).earliestStart().orElseThrow();

    ProcessInstance next = scheduled(Greening.NAME, Map.of("cluster", CLUSTER));
    later(ofMinutes(1));

    assertThat(action(next, "deferred jobs").state()).isEqualTo(ActionState.VERIFIED);
    assertThat(job(patient).earliestStart()).contains(start);
    assertThat(Stream.of("job-released", "node-woken", "battery-released").map(this::ledger))
        .allMatch(List::isEmpty);
    assertThat(status(first).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(reason(first)).startsWith("The epoch gave way to that of the run " + next.getId());
    LedgerEntry end = ledger("epoch-ended").get(0);
    assertThat(grid(end.realised())).as("work that is only put off").isCloseTo(0, within(1e-9));
    assertThat(grid(end.promised())).as("3 of 36 hours").isCloseTo(firstPromise / 12, within(1e-9));
    assertThat(gridTotal().promised() - before.promised())
        .isCloseTo(firstPromise / 12 + promised(next), within(1e-9));

    new StandingDesk(loops.independent()).revoke(standing, OPERATOR);
    later(ofMinutes(1));
    assertThat(reason(next)).startsWith("The epoch's leave was withdrawn");
    assertStartsAtOnce(patient);
  }

  @Test
  void whatAStandingApprovalCoversIsInForceWhileTheRestWaitsForAPerson() {
    String patient = batch.submitOutside(PATIENT);
    grant(Greening.NAME, "maxPerHour", "3");

    ProcessInstance run = scheduled(Greening.NAME, Map.of("cluster", CLUSTER));
    assertWaitsForTheSun(patient);
    assertThat(asleep()).isEmpty();

    approve(run);
    later(ofMinutes(1));
    BpmnAwareTests.assertThat(run).hasPassed("no-leave").isWaitingAt("slot-wait");
    assertThat(asleep()).hasSize(9);
  }

  @Test
  void theGridChargesTheBatteryOnlyWithLeave() {
    ProcessInstance run = start(Greening.NAME, Map.of("cluster", CLUSTER, "goal", "cost"));

    answer(
        run, "approver", Map.of("decision", "approve", "excluded", numbers(run, "grid charging")));

    for (int look = 0; look < 3; look++) {
      later(ofHours(3));
      assertThat(setPoint().orElseThrow().order().fillToKwh()).isZero();
    }
  }

  @Test
  void refusesAnUnknownGoalAndAClusterWithNoJobs() {
    assertRefused(
        400,
        "must be one of [grid, cost, carbon]",
        () -> start(Greening.NAME, Map.of("cluster", CLUSTER, "goal", "sun")));
    assertRefused(
        400, "no cluster 'kube' that runs", () -> start(Greening.NAME, Map.of("cluster", "kube")));
  }

  private double promised(ProcessInstance run) {
    return grid(Totals.promised(actions(run)));
  }

  private double shown(ProcessInstance run) {
    Figure goal = store.overviews().of(plan(run).id()).figures().get(0);
    return goal.before() - goal.after();
  }

  private Balance gridTotal() {
    Balance.Figure figure = new Balance.Figure("grid energy", "kWh", Saving.AT_ONCE);
    return store.statistics().savings().totals().stream()
        .filter(total -> total.cluster().equals(CLUSTER))
        .map(SavingTotals.Total::balance)
        .filter(total -> total.figure().equals(figure))
        .findFirst()
        .orElse(new Balance(figure, 0, 0, 0));
  }

  private static double grid(List<Saving> savings) {
    return savings.stream()
        .filter(one -> one.unit().equals("kWh"))
        .mapToDouble(Saving::amount)
        .sum();
  }
}
