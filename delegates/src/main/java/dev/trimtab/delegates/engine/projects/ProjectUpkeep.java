package dev.trimtab.delegates.engine.projects;

import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.notices.Announcer;
import dev.trimtab.delegates.projects.ProjectGrant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.runtime.Incident;
import org.camunda.bpm.engine.task.Task;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds the projects that would wait for ever. Any node may run it. */
public final class ProjectUpkeep {
  private static final String NO_REVIEWER = "noReviewer";
  private static final String ASK_AGAIN = "ask-again";

  private final Loop loop;
  private final ProjectTasks questions;
  private final TaskService tasks;
  private final RuntimeService runtime;
  private final TransactionTemplate transaction;

  ProjectUpkeep(
      Loops loops,
      ProjectTasks questions,
      ProcessEngine engine,
      PlatformTransactionManager transactions) {
    this.loop = loops.joining();
    this.questions = questions;
    this.tasks = engine.getTaskService();
    this.runtime = engine.getRuntimeService();
    this.transaction = new TransactionTemplate(transactions);
  }

  public void look() {
    watchReviewers();
    for (Task report : tasks.createTaskQuery().taskDefinitionKey(ProjectTasks.REPORT).list()) {
      String project = report.getProcessInstanceId();
      if (hasLostWithdrawal(project)) {
        inTurn(() -> restoreWithdrawal(project));
      }
    }
  }

  /**
   * Keeps an incident open on each review that nobody may answer. A step could not do this: groups
   * change while a task waits, and an answer for one body can use up another's last reviewer.
   */
  private void watchReviewers() {
    for (Task task :
        tasks
            .createTaskQuery()
            .taskDefinitionKeyIn(ProjectTasks.MENTOR_REVIEW, ProjectTasks.BODY_REVIEW)
            .list()) {
      Optional<String> why = questions.question(task).flatMap(questions::whyNobody);
      if (why.isPresent() == incidents(task).isEmpty()) {
        inTurn(() -> setIncident(task, why));
      }
    }
  }

  private void setIncident(Task task, Optional<String> why) {
    List<Incident> open = incidents(task);
    if (why.isEmpty()) {
      open.forEach(incident -> runtime.resolveIncident(incident.getId()));
    } else if (open.isEmpty()) {
      Incident raised =
          runtime.createIncident(NO_REVIEWER, task.getExecutionId(), task.getId(), why.get());
      loop.store()
          .runs()
          .find(task.getProcessInstanceId())
          .ifPresent(run -> new Announcer(loop).incident(run, run.id(), raised.getId()));
    }
  }

  private List<Incident> incidents(Task task) {
    return runtime
        .createIncidentQuery()
        .processInstanceId(task.getProcessInstanceId())
        .incidentType(NO_REVIEWER)
        .configuration(task.getId())
        .list();
  }

  /** Cancelling a called process takes its caller's token along, and the report goes on alone. */
  private boolean hasLostWithdrawal(String project) {
    // In this order: a withdrawal that ends between the two reads must not count as lost.
    List<String> steps = runtime.getActiveActivityIds(project);
    return Collections.disjoint(steps, List.of("withdraw", ASK_AGAIN))
        && loop.store().projects().find(project).filter(ProjectGrant::holdsQuota).isPresent();
  }

  private void restoreWithdrawal(String project) {
    if (hasLostWithdrawal(project)) {
      runtime.createProcessInstanceModification(project).startBeforeActivity(ASK_AGAIN).execute();
    }
  }

  private void inTurn(Runnable work) {
    transaction.executeWithoutResult(
        any ->
            loop.store()
                .run(
                    () -> {
                      loop.store().take(Store.Turn.SWEEP);
                      work.run();
                    }));
  }
}
