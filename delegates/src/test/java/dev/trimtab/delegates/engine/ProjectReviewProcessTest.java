package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests.assertThat;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.algorithms.projects.Share;
import dev.trimtab.delegates.engine.runs.RunStatus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.task.Task;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.io.ClassPathResource;

/** From a draft to the last review. */
class ProjectReviewProcessTest extends ProjectsProcessTest {
  private static final Map<String, String> SUBMIT = Map.of("decision", "submit");

  @Test
  void answersThatComeTogetherAllCountAndAReturnAmongThemWins() {
    ProcessInstance passed = inReview(ALL_BODIES);
    ProcessInstance returned = inReview(ALL_BODIES);

    for (String body : List.of("college", "university", "enterprise")) {
      send(of(passed, body), body, APPROVE);
    }
    send(of(returned, "college"), "college", APPROVE);
    send(of(returned, "university"), "university", saying("return"));
    runJobs();

    assertThat(passed).isWaitingAtExactly("grant");
    assertThat(history(passed)).endsWith("ENDORSED ENDORSED ENDORSED ENDORSED APPROVED");
    assertThat(returned).isWaitingAtExactly("edit-project");
  }

  @Test
  void anApplicantCannotTakeAPipelinesBusinessKey() {
    assertRefused(
        400,
        "no businessKey",
        () ->
            as(
                "applicant",
                () ->
                    runtime.startProcessInstanceByKey(
                        "review-project", "nightly", application(Map.of()))));
  }

  @Test
  void aDraftIsSavedEditedAndSubmittedAndLeavesNoTextInTheEngine() {
    ProcessInstance project = apply(Map.of("decision", "save", "summary", "", "cores", ""));
    assertThat(project).isWaitingAtExactly("edit-project").task().isAssignedTo("applicant");
    assertRefused(400, "'summary' is required", () -> send(only(project), "applicant", SUBMIT));
    assertRefused(404, "not yours", () -> send(only(project), "mentor", SUBMIT));

    complete(only(project), "applicant", Map.of("decision", "save", "summary", "Folds."));
    assertThat(project).isWaitingAtExactly("edit-project");
    complete(only(project), "applicant", Map.of("decision", "submit", "cores", "1.5"));

    assertThat(project).isWaitingAtExactly("mentor-review").task().isAssignedTo("mentor");
    assertThat(stored(project).application())
        .extracting(Application::summary, Application::team, Application::wanted)
        .containsExactly("Folds.", List.of("analyst", "Observer"), new Share(1.5, 0.5, 100));
    assertThat(runtime.getVariables(project.getId())).containsOnlyKeys("projectId");
    assertThat(
            engine
                .getHistoryService()
                .createHistoricDetailQuery()
                .processInstanceId(project.getId())
                .list())
        .isEmpty();
    assertThat(
            engine
                .getHistoryService()
                .createHistoricVariableInstanceQuery()
                .processInstanceId(project.getId())
                .includeDeleted()
                .list())
        .isEmpty();
  }

  @Test
  void aDeletedDraftIsGone() {
    ProcessInstance project = apply(Map.of("decision", "save"));

    complete(only(project), "applicant", Map.of("decision", "delete"));

    assertThat(project).isEnded().hasPassed("deleted");
    assertThat(store.projects().find(project.getId())).isEmpty();
    assertThat(status(project).reason()).contains("The project is deleted.");
  }

  @ParameterizedTest
  @CsvSource({
    "title, ' ', 'title'' is required'",
    "start, '', 'start'' is required'",
    "start, 2027-02-30, must be a date",
    "start, 2999-01-01, before the start",
    "start, 0027-01-01, 10 years ago",
    "end, 2999-01-01, 10 years on",
    "cores, NaN, must be a number",
    "cores, -1, must be a number",
    "coreHours, 0, must be above 0",
    "cluster, nova, offers no shares",
    "mentor, college, not in the group",
    "team, 'analyst, MENTOR', nobody reviews their own",
    "decision, delete, must be one of",
    "bodies, '', not known here"
  })
  void aBadApplicationLeavesNothing(String name, String value, String cause) {
    long revision =
        jdbc.queryForObject("select revision from trimtab_project_revision", Long.class);

    assertRefused(400, cause, () -> apply(Map.of(name, value)));

    assertThat(runtime.createProcessInstanceQuery().count()).isZero();
    assertThat(store.projects().since(revision).changed()).isEmpty();
  }

  @Test
  void onlyApplicantsApply() {
    assertRefused(403, "applicants", () -> start("review-project", application(Map.of())));
  }

  @Test
  void theMentorRejectsWithAComment() {
    ProcessInstance project = apply(Map.of());
    member("colleague", "mentors");
    assertRefused(403, "project's mentor", () -> send(only(project), "colleague", APPROVE));
    assertRefused(
        400,
        "'comment' is required",
        () -> send(only(project), "mentor", Map.of("decision", "reject")));

    complete(only(project), "mentor", saying("reject"));

    assertThat(project).isEnded().hasPassed("rejected-by-mentor");
    assertThat(stored(project).state()).isEqualTo(ProjectState.REJECTED);
    assertThat(status(project).state()).isEqualTo(RunStatus.State.FAILED);
  }

  @Test
  void aReturnedProjectThatIsDeletedKeepsItsHistory() {
    ProcessInstance project = apply(Map.of());
    complete(only(project), "mentor", saying("return"));
    assertThat(project).isWaitingAtExactly("edit-project");

    complete(only(project), "applicant", Map.of("decision", "delete"));

    assertThat(project).isEnded().hasPassed("deleted");
    assertThat(history(project)).isEqualTo("SUBMITTED RETURNED CANCELLED");
  }

  @ParameterizedTest
  @CsvSource({
    "cores, 8, college",
    "cores, 8.5, college university",
    "memoryGib, 33, college university",
    "coreHours, 20001, college university enterprise"
  })
  void whatIsAskedForDecidesWhoReviews(String name, String value, String bodies) {
    ProcessInstance project = inReview(Map.of(name, value));

    assertThat(tasks(project).list())
        .map(task -> engine.getTaskService().getVariable(task.getId(), "body"))
        .containsExactlyInAnyOrder((Object[]) bodies.split(" "));
    assertThat(of(project, "college")).hasCandidateGroup("college-reviewers");
  }

  @Test
  void oneBodysReturnEndsTheRoundAndAllReviewAgain() {
    ProcessInstance project = inReview(ALL_BODIES);
    complete(of(project, "college"), "college", APPROVE);
    send(of(project, "university"), "university", saying("return"));
    assertRefused(
        409, "round is over", () -> send(of(project, "enterprise"), "enterprise", APPROVE));
    runJobs();
    assertThat(project).isWaitingAtExactly("edit-project");

    complete(only(project), "applicant", SUBMIT);
    complete(only(project), "mentor", APPROVE);
    for (String body : List.of("enterprise", "college", "university")) {
      assertThat(stored(project).state()).isEqualTo(ProjectState.IN_REVIEW);
      complete(of(project, body), body, APPROVE);
    }

    assertThat(project).isWaitingAtExactly("grant");
    assertThat(history(project))
        .isEqualTo(
            "SUBMITTED ENDORSED ENDORSED RETURNED SUBMITTED" + " ENDORSED".repeat(4) + " APPROVED");
  }

  @Test
  void oneBodysRejectionEndsTheProject() {
    ProcessInstance project = inReview(ALL_BODIES);

    complete(of(project, "enterprise"), "enterprise", saying("reject"));

    assertThat(project).isEnded().hasPassed("rejected").hasNotPassed("grant");
    assertThat(lastEvent(project))
        .extracting(ProjectEvent::by, ProjectEvent::stage, ProjectEvent::comment)
        .containsExactly("enterprise", "enterprise", "Too vague.");
  }

  @Test
  void nobodyReviewsTheirOwnOrTwiceInARound() {
    ProcessInstance project = inReview(ALL_BODIES);
    List.of("applicant", "observer", "mentor", "college")
        .forEach(user -> member(user, "university-reviewers"));
    complete(of(project, "college"), "college", APPROVE);
    Task task = of(project, "university");

    assertRefused(403, "their own", () -> send(task, "applicant", APPROVE));
    assertRefused(403, "their own", () -> send(task, "observer", APPROVE));
    assertRefused(403, "does not also review", () -> send(task, "mentor", APPROVE));
    assertRefused(403, "has answered for college", () -> send(task, "college", APPROVE));
    assertRefused(403, "not in the group", () -> send(task, "enterprise", APPROVE));
    assertRefused(
        400,
        "'body' is not known",
        () -> send(task, "enterprise", Map.of("decision", "approve", "body", "enterprise")));
    assertRefused(
        400,
        "not known",
        () -> send(task, "university", Map.of("decision", "approve", "nrOfInstances", "1")));
    assertThat(history(project)).isEqualTo("SUBMITTED ENDORSED ENDORSED");
  }

  @Test
  void aRedeployedTableCountsAndOneThatNamesNoGroupIsAnIncident() throws IOException {
    String table =
        new ClassPathResource("dev/trimtab/bpmn/project-reviewers.dmn")
            .getContentAsString(StandardCharsets.UTF_8);
    List<String> deployments = new ArrayList<>();
    try {
      deployments.add(deploy(table.replace("<text>\"college\"", "<text>\"ethics\"")));
      ProcessInstance project = inReview(Map.of());
      assertThat(status(project).reason().orElseThrow()).contains("'ethics-reviewers'");

      deployments.add(deploy(table.replace("<text>-</text>", "<text>null</text>")));
      engine.getManagementService().setJobRetries(BpmnAwareTests.job(project).getId(), 1);
      runJobs();

      assertThat(project).isWaitingAtExactly("grant").hasNotPassed("body-review");
    } finally {
      deployments.forEach(id -> engine.getRepositoryService().deleteDeployment(id, true));
    }
  }

  private String deploy(String table) {
    return engine
        .getRepositoryService()
        .createDeployment()
        .addString("site.dmn", table)
        .deploy()
        .getId();
  }
}
