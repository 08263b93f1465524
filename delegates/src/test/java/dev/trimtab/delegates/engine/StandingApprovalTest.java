package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.PlanFilter;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.TargetReason;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asking for a standing approval, and the plans that run under it. */
class StandingApprovalTest extends ProcessTest {
  private static final Map<String, String> PERISHABLE =
      Map.of("cluster", SHARD_CLUSTER, "mode", "follow");

  @Test
  void nothingIsAutomaticUntilItIsGrantedAndThenEachUseIsInTheLedger() {
    shards.want("a", "b", "c");
    ProcessInstance request = ask(Map.of("maxShrink", "30%", "maxPerHour", "10"));
    BpmnAwareTests.assertThat(request)
        .isWaitingAt("grant-standing-approval")
        .task()
        .hasCandidateGroup("approvers");
    assertThat(status(request).reason().orElseThrow())
        .startsWith(
            "Let move-shards change anything in shards without asking: up to 10 changes an hour,"
                + " each at most 30% down or 300% up");
    ProcessInstance early = startMoves();
    assertThat(plan(early).state()).isEqualTo(PlanState.PROPOSED);

    decide(request, "approver", "approve");
    ProcessInstance run = startMoves();
    ProcessInstance carrier = carrier(run);
    assertThat(states(run)).isEqualTo("applied applied pending");
    letItFinish();

    BpmnAwareTests.assertThat(request).isEnded().hasPassed("granted");
    BpmnAwareTests.assertThat(carrier)
        .isEnded()
        .hasPassed("standing", "cleared", "carried-out")
        .hasNotPassed("approve-plan");
    assertThat(plan(early).state()).isEqualTo(PlanState.SUPERSEDED);
    assertThat(store.ledger().list(Optional.of(plan(run).id()), Page.ALL))
        .extracting(LedgerEntry::actor, LedgerEntry::detail)
        .contains(tuple("approver", "Covered by the standing approval " + request.getId() + "."));
  }

  @Test
  void whatIsTooLargeOrOverTheRateFormsAPlanForAPerson() {
    shards.want("a", "b-huge", "c", "d");
    grant(Map.of("maxPerHour", "2"));

    ProcessInstance run = startMoves();
    letItFinish();

    assertThat(shards.writes).containsExactly("a>new-host", "c>new-host");
    assertThat(actions(run)).extracting(JournalEntry::target).containsExactly("b-huge", "d");
    assertThat(status(run).waitingFor()).contains("approvers");
    approve(run);
    letItFinish();
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(status(run).results().planIds()).hasSize(2);
  }

  @Test
  void theRateCountsAcrossRunsForAnHour() {
    grant(Map.of("maxPerHour", "1"));
    shards.want("a");
    startMoves();
    shards.want("b");
    assertThat(plan(startMoves()).standingId()).isEmpty();

    pass(Duration.ofHours(1));
    assertThat(plan(startMoves()).standingId()).isPresent();
  }

  @Test
  void actionsThatDependOnEachOtherStayTogether() {
    shards.want("a");
    shards.want("b-huge", new Sequencing(1, List.of("a"), Optional.empty()));
    grant(Map.of());

    assertThat(states(startMoves())).isEqualTo("pending pending");
  }

  @Test
  void itCoversNoOtherScopeNoPlanOfItsGrantorsAndNothingAfterItsEnd() {
    shards.want("a");
    grant(Map.of("namespace", "a", "days", "1"));
    Map<String, String> covered = Map.of("cluster", SHARD_CLUSTER, "namespace", "a");

    startMoves();
    start(ShardMoves.NAME, Map.of("cluster", "nightly", "namespace", "a"));
    as("approver", () -> runtime.startProcessInstanceByKey(ShardMoves.NAME, Map.copyOf(covered)));
    runJobs();
    passWallTime(Duration.ofDays(1));
    start(ShardMoves.NAME, covered);

    assertThat(
            store
                .plans()
                .list(
                    new PlanFilter(Optional.empty(), Optional.empty(), Optional.empty()), Page.ALL))
        .hasSize(4)
        .allMatch(plan -> plan.standingId().isEmpty());
    assertThat(shards.writes).isEmpty();
  }

  @Test
  void revokingATighterOneDoesNotBringAWiderOneBack() {
    shards.want("a");
    grant(Map.of());
    new StandingDesk(loops.independent())
        .revoke(grant(Map.of("maxPerHour", "1")), Caller.SCHEDULER);

    assertThat(plan(startMoves()).state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void aPerishablePlanForAPersonExpiresSoonAndIsNotKeptForEver() {
    shards.want("a");
    ProcessInstance run = scheduled(PERISHABLE);
    passWallTime(Duration.ofMinutes(61));
    fireDueExpiry();
    assertThat(plan(run).state()).isEqualTo(PlanState.EXPIRED);

    passWallTime(Duration.ofDays(8));
    housekeeping.sweep();
    assertThat(store.plans().ofRun(run.getId())).isEmpty();
  }

  @Test
  void itLoosensNoLimit() {
    IntStream.range(0, 25).forEach(i -> shards.want("s" + i));
    grant(Map.of());

    assertThat(actions(start(ShardMoves.NAME, PERISHABLE))).hasSize(20);
    assertThat(shards.writes).hasSize(15);
  }

  @Test
  void revokingStopsWhatHasNotStarted() {
    shards.want("a", "b", "c");
    StandingApproval standing = grant(Map.of());
    ProcessInstance run = startMoves();
    pass(Duration.ofMinutes(20));

    new StandingDesk(loops.independent()).revoke(standing, new Caller("operator", Set.of()));
    letItFinish();

    assertThat(states(run)).isEqualTo("verified verified skipped");
    assertThat(reason(run, "c")).contains("no longer in force");
    assertThat(plan(startMoves()).state()).isEqualTo(PlanState.PROPOSED);
  }

  @Test
  void aRequestIsAnsweredBySomeoneElseInTimeAndAsItWasMade() {
    member("pipeline", "approvers");
    ProcessInstance request = ask(Map.of());
    String task = requestTask(request);

    assertRefused(403, "someone else", () -> decide(request, "pipeline", "approve"));
    assertRefused(403, "'approvers'", () -> decide(request, "stranger", "approve"));
    assertRefused(
        400,
        "'maxPerHour' is not known",
        () ->
            as(
                "approver",
                () ->
                    engine
                        .getTaskService()
                        .completeWithVariablesInReturn(
                            task, Map.of("decision", "approve", "maxPerHour", "9999"), false)));
    passWallTime(Duration.ofHours(25));
    assertRefused(409, "expired", () -> decide(request, "approver", "approve"));
    BpmnAwareTests.execute(
        engine.getManagementService().createJobQuery().activityId("expiry").singleResult());
    runJobs();

    BpmnAwareTests.assertThat(request).isEnded().hasPassed("expire", "expired");
    assertThat(store.standingApprovals().all())
        .extracting(StandingApproval::state)
        .containsExactly(StandingApproval.State.REFUSED);
  }

  @Test
  void aRejectedCancelledOrBypassedRequestGrantsNothing() {
    ProcessInstance rejected = ask(Map.of());
    decide(rejected, "approver", "reject");
    board.cancel(store.runs().find(ask(Map.of()).getId()).orElseThrow(), Caller.SCHEDULER);
    runtime
        .createProcessInstanceModification(ask(Map.of()).getId())
        .startBeforeActivity("granted")
        .cancelAllForActivity("grant-standing-approval")
        .execute();
    housekeeping.tidy();

    BpmnAwareTests.assertThat(rejected).isEnded().hasPassed("rejected");
    assertThat(store.standingApprovals().all())
        .hasSize(3)
        .allMatch(standing -> standing.state() == StandingApproval.State.REFUSED);
  }

  @ParameterizedTest
  @CsvSource({
    "days,367,from 1 to 366",
    "maxShrink,0.5,whole number from 0 to 100",
    "maxPerHour,0,from 1",
    "kind,all,no kind of plan"
  })
  void boundsMustMakeSense(String name, String value, String message) {
    assertRefused(400, message, () -> ask(Map.of(name, value)));
  }

  @Test
  void aScheduleGoesOnFollowingWhileOnePlanWaitsForAPerson() {
    grant(Map.of());
    shards.want("x-huge");
    for (String shard : List.of("a", "b", "c")) {
      shards.want(shard);
      scheduled(PERISHABLE);
      pass(Duration.ofMinutes(5));
    }

    assertThat(shards.writes).containsExactly("a>new-host", "b>new-host", "c>new-host");
    assertThat(engine.getTaskService().createTaskQuery().count()).isOne();
    assertThat(store.reasons().list(Optional.empty(), Page.ALL))
        .extracting(TargetReason::reason)
        .anyMatch(reason -> reason.contains("with a person already"));
  }

  @Test
  void noPerishablePlansPileUpBehindThePause() {
    grant(Map.of());
    shards.want("a");
    new PauseSwitch(loops.independent()).pause("operator", "");

    assertThat(status(scheduled(PERISHABLE)).reason()).contains("Paused by operator.");
    assertThat(store.plans().open()).isEmpty();
  }

  @Test
  void growthTakesOverATargetThatIsOnlyBeingWatched() {
    grant(Map.of());
    shards.want("a");
    ProcessInstance first = start(ShardMoves.NAME, PERISHABLE);
    shards.wanted.clear();
    shards.wanted.add(
        new Action<>(
            new Change<>("a", ShardMoves.NEW, "big-host"),
            "It needs more.",
            List.of(),
            true,
            Sequencing.IN_PLACE));
    pass(Duration.ofMinutes(5));

    ProcessInstance second = start(ShardMoves.NAME, PERISHABLE);
    look();

    assertThat(shards.writes).containsExactly("a>new-host", "a>big-host");
    assertThat(plan(first).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(store.locks().holder(SHARD_CLUSTER, "a")).contains(plan(second).id());
  }

  @Test
  void oldDetailBecomesDailyTotalsAndScheduledHistoryGoesAfterADay() {
    shards.want("by-hand");
    ProcessInstance byHand = approvedMoves();
    grant(Map.of());
    SimulatedCluster cluster = clusters.simulated().get(SHARD_CLUSTER);
    pass(
        Duration.between(
            cluster.now(), cluster.now().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1))));
    List<ProcessInstance> runs = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      shards.want("s" + i);
      if (i == 3) {
        shards.want("unsafe");
        shards.unsafe.add("unsafe");
      }
      runs.add(scheduled(PERISHABLE));
      pass(Duration.ofHours(8));
    }
    housekeeping.sweep();
    assertThat(store.plans().ofRun(runs.get(0).getId())).hasSize(1);

    pass(Duration.ofDays(9));
    passWallTime(Duration.ofHours(25));
    housekeeping.sweep();
    housekeeping.sweep();

    List<LedgerEntry> ledger = store.ledger().list(Optional.empty(), Page.ALL);
    assertThat(ledger)
        .filteredOn(entry -> entry.event().equals("daily-total"))
        .extracting(
            entry -> entry.detail().replaceAll(".*: (\\d+ plans).*; ", "$1, "),
            entry -> entry.promised().get(0).amount(),
            entry -> entry.realised().get(0).amount())
        .containsExactly(
            tuple("1 plans, 1 verified, 1 skipped.", 10.0, 8.0),
            tuple("3 plans, 3 verified.", 30.0, 24.0));
    assertThat(ledger)
        .flatMap(entry -> entry.planId().stream().toList())
        .containsOnly(plan(byHand).id());
    assertThat(runs).allMatch(run -> store.runs().find(run.getId()).isEmpty());
    assertThat(keptFor(runs.get(0))).isCloseTo(Duration.ofDays(1), Duration.ofMinutes(1));
    assertThat(keptFor(byHand)).isCloseTo(Duration.ofDays(90), Duration.ofHours(2));
  }

  /** The engine's clean-up goes by the removal time, which a called instance shares. */
  private Duration keptFor(ProcessInstance run) {
    var called =
        engine
            .getHistoryService()
            .createHistoricProcessInstanceQuery()
            .superProcessInstanceId(run.getId())
            .singleResult();
    return Duration.between(called.getEndTime().toInstant(), called.getRemovalTime().toInstant());
  }

  private ProcessInstance ask(Map<String, String> bounds) {
    Map<String, String> variables =
        new HashMap<>(Map.of("kind", ShardMoves.NAME, "cluster", SHARD_CLUSTER));
    variables.putAll(bounds);
    return start(StandingRequest.PROCESS, variables);
  }

  private StandingApproval grant(Map<String, String> bounds) {
    ProcessInstance request = ask(bounds);
    decide(request, "approver", "approve");
    return store.standingApprovals().find(request.getId()).orElseThrow();
  }
}
