package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests.assertThat;

import dev.trimtab.algorithms.projects.Exhibit;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.loop.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.camunda.bpm.engine.impl.persistence.entity.ProcessDefinitionEntity;
import org.camunda.bpm.engine.impl.task.TaskDefinition;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;

/** From the last review to the results. */
class ProjectGrantProcessTest extends ProjectsProcessTest {
  private static final Map<String, String> RESULTS =
      Map.of("results", "Two found.", "publish", "true");
  private static final Caller OPERATOR = new Caller("operator", Set.of(Caller.OPERATORS));

  @Test
  void aProjectHasItsShareUntilItsLastDayIsOverAndThenReports() {
    ProcessInstance project = active();
    assertThat(project).isWaitingAtExactly("end-date");
    assertThat(stored(project).state()).isEqualTo(ProjectState.ACTIVE);
    assertThat(stored(project).grant().orElseThrow().granted()).isEqualTo(new Share(2, 0.5, 100));
    assertThat(BpmnAwareTests.job(project).getDuedate().toInstant())
        .isEqualTo(stored(project).application().start().plusDays(10) + "T00:00:00Z");

    passWallTime(Duration.ofDays(10));
    fire("end-date");
    assertThat(project).isWaitingAtExactly("report-results", "withdraw");
    answerPlan(project, APPROVE);
    assertRefused(403, "applicant", () -> send(only(project), "mentor", RESULTS));
    assertRefused(400, "'results' is required", () -> send(only(project), "applicant", Map.of()));
    complete(only(project), "applicant", RESULTS);

    assertThat(project).isEnded().hasPassed("reported", "withdrawn");
    assertThat(history(project)).endsWith("APPROVED GRANTED WITHDRAWN REPORTED");
    assertThat(stored(project).exhibit()).map(Exhibit::results).contains("Two found.");
    assertThat(status(project).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @Test
  void aRejectedPlanReturnsTheProjectWithTheApproversComment() {
    ProcessInstance project = approved();

    answerPlan(project, saying("reject"));

    assertThat(project).isWaitingAtExactly("edit-project").hasPassed("refuse");
    assertThat(lastEvent(project).by()).isEqualTo("approver");
    assertThat(lastEvent(project).comment()).endsWith("Too vague.");
  }

  @Test
  void anExpiredPlanIsAskedAgainUntilTheEndDatePasses() {
    ProcessInstance project = approved();
    String first = change(project).getId();

    passWallTime(Duration.ofDays(2));
    fireDueExpiry();
    assertThat(change(project).getId()).isNotEqualTo(first);

    passWallTime(Duration.ofDays(9));
    fireDueExpiry();
    assertThat(project).isWaitingAtExactly("edit-project");
    assertThat(history(project)).endsWith("ENDORSED APPROVED RETURNED");
    assertThat(lastEvent(project).comment()).contains("end date passed");
  }

  @Test
  void aWithdrawalIsAskedAgainUntilItIsDone() {
    ProcessInstance project = over();
    complete(only(project), "applicant", Map.of("results", "None."));
    assertThat(stored(project).exhibit()).isEmpty();

    answerPlan(project, saying("reject"));
    assertThat(fire("ask-again")).isZero();
    passWallTime(Duration.ofHours(25));
    fire("ask-again");
    passWallTime(Duration.ofDays(2));
    fireDueExpiry();
    assertThat(project).isWaitingAtExactly("ask-again");
    passWallTime(Duration.ofHours(25));
    fire("ask-again");
    answerPlan(project, APPROVE);

    assertThat(project).isEnded();
    assertThat(history(project)).endsWith("GRANTED REPORTED WITHDRAWN");
  }

  @Test
  void aCancelledProjectLosesItsQuota() {
    ProcessInstance project = active();

    cancel(project, OPERATOR);
    assertThat(lastEvent(project).by()).isEqualTo("operator");
    withdrawByUpkeep(project);

    assertThat(stored(project).state()).isEqualTo(ProjectState.CANCELLED);
    assertThat(history(project)).endsWith("GRANTED CANCELLED WITHDRAWN");
  }

  @Test
  void aGrantIsNotCancelledFromUnderItsProject() {
    ProcessInstance project = approved();

    assertThatThrownBy(() -> cancel(change(project), OPERATOR))
        .hasMessageContaining(project.getId());

    assertThat(project).isWaitingAtExactly("grant");
  }

  @Test
  void onlyAnOperatorStopsAWithdrawalAndAFinishedProjectStillSucceeds() {
    Caller applicant = new Caller("applicant", Set.of("applicants"));
    ProcessInstance project = over();
    for (ProcessInstance run : List.of(project, change(project))) {
      assertThatThrownBy(() -> cancel(run, applicant)).hasMessageContaining("Only operators");
    }
    complete(only(project), "applicant", RESULTS);
    assertThatThrownBy(() -> cancel(project, applicant)).hasMessageContaining("Only operators");

    cancel(change(project), OPERATOR);
    housekeeping.tidy();
    withdrawByUpkeep(project);

    assertThat(status(project).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    assertThat(history(project)).endsWith("REPORTED WITHDRAWN");
  }

  @Test
  void resultsThatCollideWithTheEndOfTheWithdrawalAreTakenOnce() {
    ProcessInstance project = over();
    AtomicInteger tries = new AtomicInteger();
    TaskListener collide =
        task -> {
          if (tries.getAndIncrement() == 0) {
            jdbc.update(
                "update act_ru_execution set rev_ = rev_ + 1 where id_ = ?", task.getExecutionId());
          }
        };
    var model =
        (ProcessDefinitionEntity)
            engine.getRepositoryService().getProcessDefinition(project.getProcessDefinitionId());
    TaskDefinition report = model.getTaskDefinitions().get("report-results");
    report.addBuiltInTaskListener(TaskListener.EVENTNAME_COMPLETE, collide);

    send(only(project), "applicant", RESULTS);

    assertThat(tries).hasValue(2);
    assertThat(history(project)).endsWith("GRANTED REPORTED");
  }

  @Test
  void itsRunNamesWhomItWaitsFor() {
    ProcessInstance project = apply(Map.of());
    assertThat(status(project).waitingFor()).contains("mentors");
    complete(only(project), "mentor", APPROVE);
    assertThat(status(project).reason()).contains("It waits for the college review.");
    complete(only(project), "college", APPROVE);
    assertThat(status(project).waitingFor()).contains("approvers");
    answerPlan(project, APPROVE);
    assertThat(status(project).state()).isEqualTo(RunStatus.State.RUNNING);
  }

  @Test
  void anInstanceThatIsDeletedInCockpitCancelsItsProject() {
    ProcessInstance draft = apply(Map.of("decision", "save"));
    ProcessInstance project = approved();

    runtime.deleteProcessInstance(draft.getId(), "By hand", true);
    runtime.deleteProcessInstance(project.getId(), null, false);
    housekeeping.tidy();

    assertThat(store.projects().find(draft.getId())).isEmpty();
    assertThat(stored(project).state()).isEqualTo(ProjectState.CANCELLED);
    assertThat(store.plans().open()).isEmpty();
  }

  @Test
  void retentionKeepsProjectsAndTheHistoryOfThoseThatRun() {
    ProcessInstance rejected = apply(Map.of());
    complete(only(rejected), "mentor", saying("reject"));
    ProcessInstance running = active();

    passWallTime(Duration.ofDays(400));
    housekeeping.tidy();
    housekeeping.sweep();

    assertThat(stored(rejected).state()).isEqualTo(ProjectState.REJECTED);
    assertThat(status(running).endedAt()).isEmpty();
    assertThat(running).isWaitingAtExactly("end-date");
    assertThat(
            engine
                .getHistoryService()
                .createHistoricProcessInstanceQuery()
                .processInstanceId(running.getId())
                .singleResult()
                .getRemovalTime())
        .isNull();
  }

  private void cancel(ProcessInstance run, Caller caller) {
    board.cancel(store.runs().find(run.getId()).orElseThrow(), caller);
  }

  private void withdrawByUpkeep(ProcessInstance project) {
    pass(Duration.ofMinutes(10));
    housekeeping.lookAfterShares(SHARD_CLUSTER);
    runJobs();
    approve(
        runtime
            .createProcessInstanceQuery()
            .processDefinitionKey("change-share")
            .variableValueEquals("projectId", project.getId())
            .singleResult());
    look();
  }
}
