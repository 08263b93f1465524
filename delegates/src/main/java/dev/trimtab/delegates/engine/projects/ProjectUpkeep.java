package dev.trimtab.delegates.engine.projects;

import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.notices.Announcer;
import dev.trimtab.delegates.projects.Reviewers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.runtime.Incident;
import org.camunda.bpm.engine.task.Task;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Finds the projects that would wait for ever. Any node may run it. */
public final class ProjectUpkeep {
  private static final String NOBODY = "nobodyMayAnswer";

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

  /**
   * Keeps an incident open on each task that nobody may answer. A step could not do this: groups
   * change while a task waits, and an answer for one body can use up another's last reviewer.
   */
  public void look() {
    Map<String, Set<String>> members = new HashMap<>();
    Reviewers readOnce =
        new Reviewers(group -> members.computeIfAbsent(group, questions.reviewers().members()));
    Set<String> raised =
        runtime.createIncidentQuery().incidentType(NOBODY).list().stream()
            .map(Incident::getConfiguration)
            .collect(Collectors.toSet());
    for (Task task :
        tasks
            .createTaskQuery()
            .taskDefinitionKeyIn(
                ProjectTasks.MENTOR_REVIEW, ProjectTasks.BODY_REVIEW, ProjectTasks.REPORT)
            .list()) {
      Optional<String> why = questions.question(task).flatMap(asked -> asked.whyNobody(readOnce));
      if (why.isPresent() != raised.contains(task.getId())) {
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
          runtime.createIncident(NOBODY, task.getExecutionId(), task.getId(), why.get());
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
        .incidentType(NOBODY)
        .configuration(task.getId())
        .list();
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
