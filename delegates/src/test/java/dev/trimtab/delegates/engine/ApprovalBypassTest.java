package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine's own checks are off here, so only the stored approval stands in the way. */
class ApprovalBypassTest extends ProcessTest {
  private ProcessInstance run;

  @BeforeEach
  void aWaitingPlan() {
    shards.want("a", "b");
    run = startMoves();
  }

  @AfterEach
  void nothingWasApplied() {
    letItFinish();
    assertThat(shards.writes).isEmpty();
  }

  @Test
  void notWithNoLogin() {
    assertRefused(
        403,
        "Log in",
        () -> engine.getTaskService().complete(task(run).getId(), Map.of("decision", "approve")));
  }

  @Test
  void notByTheRequester() {
    member("pipeline", "approvers");
    assertRefused(
        403, "someone else", () -> answer(run, "pipeline", Map.of("decision", "approve")));
  }

  @Test
  void notByAnotherGroupEvenIfTheVariableNamesIt() {
    member("reviewer", "reviewers");
    runtime.setVariable(carrier(run).getId(), "approverGroup", "reviewers");
    assertRefused(403, "'approvers'", () -> answer(run, "reviewer", Map.of("decision", "approve")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"answer", "recheck", "open-wave", "apply", "verify", "take-back"})
  void notByMovingTheTokenAndSettingVariables(String activity) {
    runtime
        .createProcessInstanceModification(carrier(run).getId())
        .startBeforeActivity(activity)
        .setVariables(Map.of("approved", true, "decision", "approve", "waveOpen", true))
        .cancelAllForActivity("approve-plan")
        .execute();
    runJobs();

    assertThat(incident(run)).contains("no approval in force");
  }

  @Test
  void notByShowingTheApproverAnotherPlan() {
    runtime.setVariable(carrier(run).getId(), "planId", "a-harmless-one");
    assertRefused(409, "showed another plan", () -> approve(run));
  }

  @Test
  void notByStartingInTheMiddle() {
    ProcessInstance intruder =
        runtime
            .createProcessInstanceByKey("carry-out-plan")
            .startBeforeActivity("apply")
            .setVariable("planId", plan(run).id())
            .execute();
    runJobs();

    assertThat(
            runtime
                .createIncidentQuery()
                .processInstanceId(intruder.getId())
                .singleResult()
                .getIncidentMessage())
        .contains("was not handed a plan");
  }

  @Test
  void notByCarryingOutAnotherRunsPlan() {
    Map<String, String> theirs = Map.of("planId", plan(run).id());
    assertRefused(400, "Only the run that made a plan", () -> start("carry-out-plan", theirs));
    assertRefused(400, "'planId' is not known", () -> start(ShardMoves.NAME, theirs));
  }

  @Test
  void notIfThePlanWasAlteredAfterItsApproval() {
    as(
        "approver",
        () ->
            engine
                .getTaskService()
                .completeWithVariablesInReturn(
                    task(run).getId(), Map.of("decision", "approve"), false));
    jdbc.update("update trimtab_action set after_json = '\"elsewhere\"' where number = 2");
    runJobs();

    assertThat(incident(run)).contains("differs from what was approved");
  }
}
