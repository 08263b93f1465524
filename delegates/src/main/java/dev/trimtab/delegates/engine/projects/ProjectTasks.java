package dev.trimtab.delegates.engine.projects;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.projects.ProjectGroup;
import dev.trimtab.delegates.projects.Reviewers;
import java.util.List;
import java.util.Optional;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.identity.User;
import org.camunda.bpm.engine.task.Task;
import org.camunda.bpm.engine.task.TaskQuery;

/** Whom projects wait for. Call it with no user logged in. */
public final class ProjectTasks {
  public static final String EDIT = "edit-project";
  public static final String MENTOR_REVIEW = "mentor-review";
  public static final String BODY_REVIEW = "body-review";
  public static final String REPORT = "report-results";

  /**
   * An open task.
   *
   * @param stage nothing if the task is the applicant's
   */
  public record Question(String taskId, Project project, Optional<String> stage) {
    public String group() {
      return stage.map(Reviewers::groupOf).orElse(ProjectGroup.APPLICANTS.id());
    }

    /** The one member of the group who is asked, unless any may answer. */
    public Optional<String> person() {
      return stage.isEmpty()
          ? Optional.of(project.applicant())
          : stage.filter(Reviewers.MENTOR::equals).map(any -> project.application().mentor());
    }

    /** A draft may lie for ever, but a quota's results are owed. */
    Optional<String> whyNobody(Reviewers reviewers) {
      if (stage.isPresent()) {
        return reviewers.whyNobody(project, stage.get());
      }
      return project.state() != ProjectState.AWAITING_RESULTS
              || reviewers.members().apply(group()).contains(project.applicant())
          ? Optional.empty()
          : Optional.of(
              "The applicant '%s' is no longer in the group 'applicants'. An admin must add them again, or the project be cancelled."
                  .formatted(project.applicant()));
    }

    public String inWords() {
      return stage
          .map(name -> "the " + name + (person().isPresent() ? "'s review" : " review"))
          .orElse(
              project.state() == ProjectState.AWAITING_RESULTS
                  ? "the applicant's results"
                  : "the applicant to submit it");
    }
  }

  private final Loop loop;
  private final TaskService tasks;
  private final RuntimeService runtime;
  private final Reviewers reviewers;

  ProjectTasks(Loops loops, ProcessEngine engine, Callers callers) {
    this.loop = loops.joining();
    this.tasks = engine.getTaskService();
    this.runtime = engine.getRuntimeService();
    this.reviewers =
        new Reviewers(
            group ->
                callers
                    .asTrimtab(
                        () ->
                            engine
                                .getIdentityService()
                                .createUserQuery()
                                .memberOfGroup(group)
                                .list())
                    .stream()
                    .map(User::getId)
                    .collect(toSet()));
  }

  public Reviewers reviewers() {
    return reviewers;
  }

  public Optional<Question> find(String taskId) {
    return questions(tasks.createTaskQuery().taskId(taskId)).stream().findFirst();
  }

  public List<Question> of(String projectId) {
    return questions(tasks.createTaskQuery().processInstanceId(projectId));
  }

  public Optional<String> whyNobody(Question question) {
    return question.whyNobody(reviewers);
  }

  private List<Question> questions(TaskQuery query) {
    return query.orderByTaskName().asc().list().stream()
        .flatMap(task -> question(task).stream())
        .toList();
  }

  Optional<Question> question(Task task) {
    Optional<String> stage =
        switch (task.getTaskDefinitionKey()) {
          case MENTOR_REVIEW -> Optional.of(Reviewers.MENTOR);
          // Unlike getVariable, a query does not fail if the task has just been answered.
          case BODY_REVIEW ->
              runtime
                  .createVariableInstanceQuery()
                  .taskIdIn(task.getId())
                  .variableName("body")
                  .list()
                  .stream()
                  .findFirst()
                  .map(body -> String.valueOf(body.getValue()));
          default -> Optional.empty();
        };
    return loop.store()
        .projects()
        .find(task.getProcessInstanceId())
        .filter(any -> stage.isPresent() || !task.getTaskDefinitionKey().equals(BODY_REVIEW))
        .map(project -> new Question(task.getId(), project, stage));
  }
}
