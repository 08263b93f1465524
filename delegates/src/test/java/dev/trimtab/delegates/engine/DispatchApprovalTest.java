package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.BatchScenario;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.jobs.ClusterDispatcher;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;

class DispatchApprovalTest extends JobsProcessTest {
  @Test
  void aPersonIsAskedOnceAndSeesTheCommandWhileCoveredJobsGoAhead() {
    grant("tiles");
    occupyANode();
    ProcessInstance asked = report(2);
    dispatch();
    ProcessInstance covered = job("tiles", 100);
    dispatch();

    assertThat(submitted()).isEqualTo(ids(covered));
    assertThat(status(asked).waitingFor()).contains("approvers");
    Plan question = plan(asked);
    assertThat(actions(asked).get(0).action().afterText())
        .isEqualTo("queued: build-report 2 --month=2027-01");
    assertThat(store.overviews().of(question.id()).facts().get(0).rows().get(0).values())
        .containsExactly("build-report", "2", "--month=2027-01");
    member("pipeline", "approvers");
    assertRefused(403, "", () -> answer(asked, "pipeline", Map.of("decision", "approve")));
    engine.getIdentityService().deleteMembership("pipeline", "approvers");

    approve(asked);
    dispatch();
    assertThat(status(asked).state()).isEqualTo(RunStatus.State.WAITING);
    dispatchAfter(Duration.ofMinutes(1));
    dispatchAfter(Duration.ofMinutes(2));

    BpmnAwareTests.assertThat(asked).isEnded().hasPassed("carry-out", "succeeded");
    assertThat(store.plans().ofRun(asked.getId())).hasSize(1);
    assertThat(store.decisions().on(plan(asked).id()).orElseThrow().approver())
        .isEqualTo("approver");
  }

  @Test
  void aRejectedJobFailsWithTheCommentAndAnUnansweredOneExpires() {
    ProcessInstance rejected = job("tiles", 100);
    dispatch();
    answer(rejected, "approver", Map.of("decision", "reject", "comment", "Not today"));
    ProcessInstance unanswered = job("tiles", 100);
    dispatch();
    passWallTime(loops.joining().approval().expiry().plusSeconds(1));
    fireDueExpiry();

    BpmnAwareTests.assertThat(rejected).isEnded().hasPassed("failed");
    assertThat(why(rejected)).isEqualTo("The job was not run. Rejected by approver: Not today");
    assertThat(status(unanswered).state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(why(unanswered)).contains("Nobody answered");
    assertThat(submitted()).isEmpty();
  }

  @Test
  void aStandingApprovalTakesTheQuestionAwayButNeverItsGrantors() {
    ProcessInstance theirs = job("tiles", 100);
    ProcessInstance own = startAs("approver");
    dispatch();
    Plan question = plan(theirs);

    grant("tiles");
    ProcessInstance third = startAs("physics");
    dispatch();

    assertThat(submitted()).containsExactlyInAnyOrderElementsOf(ids(theirs, third));
    assertThat(store.plans().find(question.id()).orElseThrow().state())
        .isEqualTo(PlanState.SUPERSEDED);
    assertThat(engine.getTaskService().createTaskQuery().singleResult().getId())
        .isEqualTo(task(own).getId());
    Caller pipeline = new Caller("pipeline", Set.of());
    assertThat(pipeline.maySee(plan(theirs))).isTrue();
    assertThat(pipeline.maySee(plan(third))).isFalse();
    assertThat(actions(theirs)).hasSize(1);
  }

  @Test
  void maxPerHourBindsAndTheGeneralRateAndFirstWaveDoNot() {
    grant("tiles", 16);
    List<ProcessInstance> runs = IntStream.range(0, 18).mapToObj(n -> job("tiles", 1)).toList();
    dispatch();
    assertThat(submitted()).hasSize(16);

    dispatchAfter(Duration.ofMinutes(59));
    assertThat(runs.stream().map(this::why))
        .filteredOn("Keeping to the standing approval's 16 jobs an hour."::equals)
        .hasSize(2);
    dispatchAfter(Duration.ofMinutes(2));
    assertThat(submitted()).hasSize(18);
  }

  @Test
  void aJobWhoseStandingApprovalIsRevokedAtTheLastMomentGoesToAPerson() {
    StandingApproval standing = grant("tiles");
    ProcessInstance run = job("tiles", 100);
    dispatcher().look();

    new StandingDesk(loops.independent()).revoke(standing, new Caller("approver", Set.of()));
    runJobs();
    dispatch();

    assertThat(submitted()).isEmpty();
    assertThat(status(run).waitingFor()).contains("approvers");
  }

  @Test
  void anApprovalHoldsOnlyForTheCommandThatWasShown() {
    ProcessInstance run = job("tiles", 100);
    dispatch();
    approve(run);
    jdbc.update("update trimtab_job set size = 200");

    dispatch();

    assertThat(submitted()).isEmpty();
    assertThat(actions(run).get(0).action().afterText()).contains("render-tiles 200");
    approve(run);
    dispatch();
    assertThat(submitted()).isEqualTo(ids(run));
  }

  @Test
  void thePauseHoldsAJobUntilItEnds() {
    grant("tiles");
    PauseSwitch pause = new PauseSwitch(loops.independent());
    pause.pause("operator", "Release day");
    ProcessInstance run = job("tiles", 100);

    dispatch();
    assertThat(status(run).waitingFor()).contains("operators");
    assertThat(why(run)).isEqualTo("Paused by operator: Release day");
    assertThat(store.plans().open()).isEmpty();

    pause.resume("operator");
    dispatch();
    assertThat(submitted()).isEqualTo(ids(run));
  }

  @Test
  void anApprovedJobWaitsForAChangeWindow() {
    SimulatedCluster nightly = Objects.requireNonNull(clusters.simulated().get("batch-nightly"));
    nightly.batch().play(BatchScenario.EMPTY);
    ClusterDispatcher own = Objects.requireNonNull(dispatchers.byCluster().get("batch-nightly"));
    ProcessInstance run = job("tiles", 100, "cluster", "batch-nightly");
    own.look();
    runJobs();
    approve(run);
    own.look();
    assertThat(why(run)).isEqualTo("Waiting for a change window.");

    pass(Duration.ofHours(1));
    own.look();
    runJobs();

    assertThat(nightly.batch().submissions()).hasSize(1);
  }

  @Test
  void aStandingApprovalNamesOneOfTheClustersTypes() {
    Map<String, String> asked = Map.of("kind", Dispatching.NAME, "cluster", CLUSTER);
    assertRefused(400, "Give it as 'template'", () -> start(StandingRequest.PROCESS, asked));
    assertRefused(400, "no type of job 'tile'", () -> grant("tile"));
    assertThat(grant("tiles").terms())
        .startsWith("Let dispatch-job change template=tiles in batch")
        .contains("The template is tiles: render-tiles {size}");
  }

  private ProcessInstance startAs(String user) {
    return as(
        user,
        () ->
            runtime.startProcessInstanceByKey(
                Dispatching.NAME, Map.copyOf(variables("tiles", 100))));
  }
}
