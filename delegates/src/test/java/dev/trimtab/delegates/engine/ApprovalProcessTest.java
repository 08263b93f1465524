package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Page;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.engine.security.TaskFilters;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.camunda.bpm.engine.RepositoryService;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;

/** From a start to an answer. */
class ApprovalProcessTest extends ProcessTest {
  private static final String POLICY = "dev/trimtab/bpmn/approval-policy.dmn";

  @BeforeEach
  void threeMoves() {
    shards.want("a", "b", "c");
  }

  @Test
  void aPlanWaitsForTheApproversAndChangesNothing() {
    ProcessInstance run = startMoves();
    letItFinish();

    BpmnAwareTests.assertThat(run)
        .isWaitingAt("carry-out")
        .variables()
        .containsEntry("planId", plan(run).id());
    BpmnAwareTests.assertThat(carrier(run))
        .hasPassedInOrder("proposed", "take-plan", "standing", "choose-approvers")
        .isWaitingAtExactly("approve-plan")
        .hasVariables("planId")
        .task()
        .hasCandidateGroup("approvers")
        .hasName("Move 3 shards in shards: frees 30 W");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.WAITING);
    assertThat(status(run).waitingFor()).contains("approvers");
    assertThat(shards.writes).isEmpty();
  }

  @Test
  void whatCannotBeUndoneShowsInTheTasksNameAndFilter() {
    shards.irreversible.add("b");
    ProcessInstance run = startMoves();

    assertThat(task(run).getName())
        .isEqualTo("Move 3 shards in shards: frees 30 W; 1 of high risk");
    assertThat(task(run).getPriority()).isEqualTo(TaskFilters.priority(Risk.Level.HIGH));
    assertThat(action(run, "b").action().evidence().risks())
        .extracting(Risk::what)
        .contains("Changes that cannot be undone");
  }

  @Test
  void excludedActionsComeAsRangesAndInParts() {
    shards.want("d", "e");
    ProcessInstance run = startMoves();
    assertRefused(
        400,
        "'3-2'",
        () -> answer(run, "approver", Map.of("decision", "approve", "excluded", "3-2")));
    assertRefused(
        400,
        "'excluded3' is not known",
        () -> answer(run, "approver", Map.of("decision", "approve", "excluded3", "1")));

    answer(run, "approver", Map.of("decision", "approve", "excluded", "1-2", "excluded2", "4-5"));
    letItFinish();

    assertThat(actions(run))
        .extracting(entry -> entry.state().toString())
        .containsExactly("excluded", "excluded", "verified", "excluded", "excluded");
  }

  @Test
  void anApprovedPlanIsVerifiedAndTheLedgerHasPromisedBesideRealised() {
    ProcessInstance run = startMoves();
    ProcessInstance carrier = carrier(run);
    answer(run, "approver", Map.of("decision", "approve", "comment", "Go ahead."));
    letItFinish();

    BpmnAwareTests.assertThat(carrier)
        .isEnded()
        .hasPassed("recheck", "apply", "verify", "wait", "all-waves-done", "settle", "carried-out")
        .hasNotPassed("take-back");
    BpmnAwareTests.assertThat(run).isEnded().hasPassed("record-outcome", "ended");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    List<LedgerEntry> ledger = store.ledger().list(Optional.of(plan(run).id()), Page.ALL);
    assertThat(ledger)
        .filteredOn(entry -> entry.target().isEmpty())
        .extracting(LedgerEntry::event, LedgerEntry::actor, LedgerEntry::detail)
        .containsExactly(
            tuple("plan-verified", "trimtab", "3 verified; frees 24 W."),
            tuple("plan-approved", "approver", "Approved 3 of 3 actions: Go ahead."),
            tuple("plan-proposed", "pipeline", "Move 3 shards in shards: frees 30 W"));
    assertThat(ledger.get(0).promised())
        .containsExactly(new Saving("power", 30, "W", "the old host", Saving.Basis.MODELLED));
    assertThat(ledger.get(0).realised())
        .containsExactly(new Saving("power", 24, "W", "the old host", Saving.Basis.MEASURED));
  }

  @Test
  void aPartCanBeApprovedAndTheRestIsNotProposedAgainForAWhile() {
    ProcessInstance run = startMoves();
    answer(run, "approver", Map.of("decision", "approve", "excluded", " 1, 3"));
    letItFinish();

    assertThat(states(run)).isEqualTo("excluded verified excluded");
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(shards.writes).containsExactly("b>new-host");
    assertThat(status(startMoves()).reason().orElseThrow()).contains("Declined by approver");
    pass(Duration.ofDays(3));
    assertThat(actions(startMoves())).extracting(JournalEntry::target).containsExactly("a", "c");
  }

  @Test
  void theApprovedPartIsRecheckedAndWhatNeedsAnExcludedActionIsSkipped() {
    shards.want("d", new Sequencing(1, List.of("a"), Optional.empty()));
    ProcessInstance run = startMoves();
    shards.unsafe.add("b");
    answer(run, "approver", Map.of("decision", "approve", "excluded", "1"));
    letItFinish();

    assertThat(states(run)).isEqualTo("excluded skipped verified skipped");
    assertThat(reason(run, "b")).isEqualTo("No room any more.");
    assertThat(reason(run, "d")).contains("depends on action 1");
  }

  @Test
  void aRejectedPlanEndsItsRun() {
    ProcessInstance run = startMoves();
    ProcessInstance carrier = carrier(run);
    answer(run, "approver", Map.of("decision", "reject", "comment", "Not this week."));

    BpmnAwareTests.assertThat(carrier).isEnded().hasPassed("rejected").hasNotPassed("recheck");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(status(run).reason())
        .contains("The plan is rejected. Rejected by approver: Not this week.");
    assertThat(shards.writes).isEmpty();
  }

  @Test
  void anExpiredPlanCannotBeApprovedEvenBeforeItsTimerFires() {
    ProcessInstance run = startMoves();
    ProcessInstance carrier = carrier(run);
    passWallTime(Duration.ofHours(24).plusSeconds(1));

    assertRefused(409, "expired", () -> approve(run));
    fireDueExpiry();

    BpmnAwareTests.assertThat(carrier).isEnded().hasPassed("expire", "expired");
    assertThat(plan(run).state()).isEqualTo(PlanState.EXPIRED);
    assertThat(shards.writes).isEmpty();
  }

  @Test
  void aNewRunSupersedesOnlyTheTuningPlanOfItsOwnScope() {
    ProcessInstance drain =
        start(ShardMoves.NAME, Map.of("cluster", SHARD_CLUSTER, "drain", ShardMoves.OLD));
    ProcessInstance narrower =
        start(ShardMoves.NAME, Map.of("cluster", SHARD_CLUSTER, "namespace", "a"));
    ProcessInstance first = startMoves();
    ProcessInstance carrier = carrier(first);

    ProcessInstance second = startMoves();

    BpmnAwareTests.assertThat(carrier).isEnded().hasPassed("newer-plan", "superseded");
    assertThat(status(first).reason().orElseThrow()).contains("superseded", second.getId());
    assertThat(Stream.of(drain, narrower, second).map(run -> plan(run).state()))
        .containsOnly(PlanState.PROPOSED);
  }

  @Test
  void aRunWithNothingToDoStoresNoPlan() {
    shards.reset();
    ProcessInstance run = startMoves();

    BpmnAwareTests.assertThat(run).isEnded().hasPassed("nothing-to-do").hasNotPassed("carry-out");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(status(run).planId()).isEmpty();
  }

  @Test
  void aPlanIsCappedAndSaysWhatItHeldBack() {
    IntStream.range(0, 19).forEach(i -> shards.want("more-" + i));
    ProcessInstance run = startMoves();

    assertThat(actions(run)).hasSize(20);
    assertThat(store.plans().skipped(plan(run).id()))
        .hasSize(2)
        .allSatisfy(skip -> assertThat(skip.reason()).contains("full at 20", "Its host is hot."));
  }

  @Test
  void thePolicySendsANamespaceToItsOwners() throws IOException {
    String rule =
        Stream.of("-", "-", "\"b\"", "-")
            .map("<inputEntry><text>%s</text></inputEntry>"::formatted)
            .collect(
                joining(
                    "",
                    "<rule id=\"owners\">",
                    "<outputEntry id=\"ask-owners\"><text>\"owners\"</text></outputEntry></rule>"));
    String policy =
        new ClassPathResource(POLICY)
            .getContentAsString(StandardCharsets.UTF_8)
            .replace("<rule id", rule + "<rule id");
    RepositoryService repository = engine.getRepositoryService();
    String deployment =
        repository.createDeployment().addString("policy.dmn", policy).deploy().getId();
    member("owner", "owners");
    try {
      ProcessInstance run =
          start(ShardMoves.NAME, Map.of("cluster", SHARD_CLUSTER, "namespace", "b"));

      assertRefused(403, "'owners'", () -> approve(run));
      answer(run, "owner", Map.of("decision", "approve"));
      assertThat(shards.writes).containsExactly("b>new-host");
    } finally {
      repository.deleteDeployment(deployment, true);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decision | maybe | must be one of [approve, reject]
          decision | ''    | Set the variable 'decision'
          excluded | 4     | from 1 to 3
          excluded | 1;2   | such as 1,3
          excluded | 1,2,3 | Reject the plan instead
          exclude  | 1     | is not known here
          """)
  void aMuddledAnswerLeavesTheTaskOpen(String variable, String value, String message) {
    ProcessInstance run = startMoves();
    Map<String, String> answer = new HashMap<>(Map.of("decision", "approve"));
    answer.put(variable, value);

    assertRefused(400, message, () -> answer(run, "approver", answer));
    BpmnAwareTests.assertThat(carrier(run)).isWaitingAt("approve-plan");
    assertThat(store.decisions().on(plan(run).id())).isEmpty();
  }
}
