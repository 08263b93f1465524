package dev.trimtab.delegates.engine.steps;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.connectors.search.ProjectIndex;
import dev.trimtab.connectors.store.Notice.Event;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.projects.ProjectRuns;
import dev.trimtab.delegates.engine.projects.ProjectTasks;
import dev.trimtab.delegates.engine.projects.ProjectUpkeep;
import dev.trimtab.delegates.engine.projects.RetriedAnswers;
import dev.trimtab.delegates.engine.projects.StoredShareBook;
import dev.trimtab.delegates.engine.projects.UnrecordedVariables;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Grants;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.notices.Announcer;
import dev.trimtab.delegates.projects.ProjectDesk;
import dev.trimtab.delegates.projects.ProjectFile;
import dev.trimtab.delegates.projects.ProjectReview;
import dev.trimtab.delegates.projects.Reviewers;
import java.util.Objects;
import java.util.Optional;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.DelegateTask;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.util.StringUtils;

/** The steps of {@code review-project}. */
@Configuration(proxyBeanMethods = false)
@Import({
  ProjectTasks.class,
  ProjectRuns.class,
  RetriedAnswers.class,
  ProjectUpkeep.class,
  StoredShareBook.class,
  UnrecordedVariables.class
})
public class ProjectSteps {
  private static final String BODY = "body";

  private interface Answer {
    void take(DelegateExecution execution, Caller caller, Options sent);
  }

  private final Loop loop;
  private final Callers callers;
  private final ProjectTasks tasks;
  private final RetriedAnswers retries;
  private final ProjectDesk desk;

  ProjectSteps(Loops loops, Callers callers, ProjectTasks tasks, RetriedAnswers retries) {
    this.retries = retries;
    this.loop = loops.joining();
    this.callers = callers;
    this.tasks = tasks;
    this.desk = new ProjectDesk(loop, tasks.reviewers());
  }

  @Bean
  ProjectFacts trimtabProject(TrimtabSettings settings) {
    return new ProjectFacts(loop, settings.projects());
  }

  @Bean
  ProjectIndex trimtabProjectIndex(Loops loops) {
    return new ProjectIndex(loops.independent().store().projects());
  }

  @Bean
  ExecutionListener trimtabOpenProject() {
    return execution -> {
      Refusals.answering(
          () -> {
            // All runs share these keys, so an applicant could take a pipeline's.
            if (StringUtils.hasText(execution.getProcessBusinessKey())) {
              throw Refusal.invalid("A project takes no businessKey. Leave it out.");
            }
            desk.open(
                execution.getProcessInstanceId(), callers.require(), Variables.options(execution));
          });
      execution.removeVariables();
      execution.setVariable("projectId", execution.getProcessInstanceId());
    };
  }

  @Bean
  TaskListener trimtabAskApplicant(Grants grants) {
    return task -> ask(task, Optional.empty(), grants);
  }

  @Bean
  TaskListener trimtabAskMentor(Grants grants) {
    return task -> ask(task, Optional.of(Reviewers.MENTOR), grants);
  }

  @Bean
  TaskListener trimtabAskBody(Grants grants) {
    return task -> {
      String body = String.valueOf(task.getVariable(BODY));
      if (body.equals(Reviewers.MENTOR) || !grants.knows(Reviewers.groupOf(body))) {
        throw new Impasse(
            "The table project-reviewers names the body '%s'. That needs a group '%s-reviewers', and cannot be the mentor. Correct either, then retry."
                .formatted(body, body));
      }
      review(task.getExecution()).ask(body);
      task.setVariableLocal(BODY, body);
      task.setName("Review for the " + body);
      ask(task, Optional.of(body), grants);
    };
  }

  @Bean
  ExecutionListener trimtabEditProject() {
    return answering(
        (execution, caller, sent) -> desk.edit(execution.getProcessInstanceId(), caller, sent));
  }

  @Bean
  ExecutionListener trimtabTakeMentorReview() {
    return answering(
        (execution, caller, sent) -> review(execution).answer(Reviewers.MENTOR, caller, sent));
  }

  @Bean
  ExecutionListener trimtabTakeBodyReview() {
    return answering(
        (execution, caller, sent) ->
            review(execution).answer(String.valueOf(execution.getVariable(BODY)), caller, sent));
  }

  @Bean
  ExecutionListener trimtabTakeResults() {
    return answering(
        (execution, caller, sent) -> desk.report(execution.getProcessInstanceId(), caller, sent));
  }

  @Bean
  JavaDelegate trimtabRemindOfProject() {
    return execution -> {
      Object body = execution.getVariable(BODY);
      tasks.of(execution.getProcessInstanceId()).stream()
          .filter(question -> body == null || question.stage().equals(Optional.of(body.toString())))
          .forEach(question -> announce(Event.PROJECT_LATE, question));
    };
  }

  @Bean
  JavaDelegate trimtabConcludeReviews() {
    return execution -> review(execution).conclude();
  }

  @Bean
  JavaDelegate trimtabRefuseShare() {
    return execution ->
        review(execution)
            .refuseShare(
                Objects.toString(execution.getVariable("shareApprover"), ""),
                ("Its share was not granted. "
                        + Objects.toString(execution.getVariable("shareReason"), ""))
                    .strip());
  }

  @Bean
  JavaDelegate trimtabAwaitResults() {
    return execution -> review(execution).awaitResults();
  }

  /** The run of an instance that is deleted is ended by upkeep, which also cancels the project. */
  @Bean
  ExecutionListener trimtabEndProject(RunIntake intake, ProjectFacts project) {
    return execution -> {
      if (!execution.isCanceled() && ((ExecutionEntity) execution).getDeleteReason() == null) {
        String state = project.state(execution);
        intake.end(
            execution,
            state.equals(ProjectState.FINISHED.label()),
            "The project is " + state + ".");
      }
    };
  }

  /** Sits on the flow out of a task, in the caller's request, so a refusal leaves the task open. */
  private ExecutionListener answering(Answer answer) {
    return execution ->
        Refusals.answering(
            () -> {
              retries.allow();
              Options sent = Variables.sent(execution);
              answer.take(execution, callers.require(), sent);
              execution.removeVariables(sent.values().keySet());
            });
  }

  private void ask(DelegateTask task, Optional<String> stage, Grants grants) {
    Project project = new ProjectFile(loop, task.getProcessInstanceId()).read();
    ProjectTasks.Question question = new ProjectTasks.Question(task.getId(), project, stage);
    task.setName(PolicyQuestion.shortened(task.getName() + ": " + project.application().title()));
    question
        .person()
        .ifPresentOrElse(task::setAssignee, () -> task.addCandidateGroup(question.group()));
    grants.letAnswerForProject(question.group(), question.person(), task.getId());
    // An applicant who has just saved it needs no notice.
    if (question.person().isEmpty()
        || !question.person().equals(callers.current().map(Caller::name))) {
      announce(Event.PROJECT_WAITING, question);
    }
  }

  private void announce(Event event, ProjectTasks.Question question) {
    String cluster = question.project().application().cluster();
    loop.store()
        .run(
            () ->
                new Announcer(loop)
                    .projectWaits(event, question.taskId(), cluster, question.group()));
  }

  private ProjectReview review(DelegateExecution execution) {
    return new ProjectReview(
        new ProjectFile(loop, execution.getProcessInstanceId()), tasks.reviewers());
  }
}
