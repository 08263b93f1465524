package dev.trimtab.delegates.engine.projects;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.kinds.shares.Sharing;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.projects.ProjectFile;
import java.util.List;
import java.util.Optional;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.runtime.ProcessInstance;

/**
 * A project's run, and the run that it calls to change its share. Call it with no user logged in.
 */
public final class ProjectRuns {
  private final Store store;
  private final RuntimeService runtime;
  private final ProjectTasks tasks;

  ProjectRuns(Loops loops, RuntimeService runtime, ProjectTasks tasks) {
    this.store = loops.independent().store();
    this.runtime = runtime;
    this.tasks = tasks;
  }

  public Optional<Run> calledBy(Run run) {
    return project(run).stream()
        .flatMap(
            any ->
                runtime
                    .createProcessInstanceQuery()
                    .superProcessInstanceId(run.id())
                    .list()
                    .stream())
        .flatMap(called -> store.runs().find(called.getId()).stream())
        .findFirst();
  }

  public List<ProjectTasks.Question> questions(Run run) {
    return isProject(run) ? tasks.of(run.id()) : List.of();
  }

  public boolean isFinished(Run run) {
    return isIn(project(run), ProjectState.FINISHED);
  }

  public void checkCancel(Run run, Caller caller) {
    boolean changesShare = run.processKey().equals(Sharing.NAME);
    // An applicant is the requester of the withdrawal of their quota, but must not stop it.
    if (!caller.oversees()
        && (changesShare || isFinished(run) || isIn(project(run), ProjectState.AWAITING_RESULTS))) {
      throw Refusal.forbidden("Only operators and admins may stop a change to a share.");
    }
    Optional<Project> waiting = changesShare ? callerOf(run) : Optional.empty();
    // The engine would delete the project's instance too, as this is its only token.
    if (isIn(waiting, ProjectState.APPROVED)) {
      throw Refusal.conflict(
          "A project waits for this grant. Have its plan rejected, or cancel the project's run, "
              + waiting.orElseThrow().id()
              + ".");
    }
  }

  private Optional<Project> callerOf(Run run) {
    return runtime.createProcessInstanceQuery().subProcessInstanceId(run.id()).list().stream()
        .map(ProcessInstance::getId)
        .flatMap(id -> store.projects().find(id).stream())
        .findFirst();
  }

  private Optional<Project> project(Run run) {
    return isProject(run) ? store.projects().find(run.id()) : Optional.empty();
  }

  private static boolean isProject(Run run) {
    return run.processKey().equals(ProjectFile.PROCESS);
  }

  private static boolean isIn(Optional<Project> project, ProjectState state) {
    return project.filter(found -> found.state() == state).isPresent();
  }
}
