package dev.trimtab.delegates.engine.runs;

import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.connectors.store.StoredObservation;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.projects.ProjectRuns;
import dev.trimtab.delegates.engine.projects.ProjectTasks;
import dev.trimtab.delegates.engine.security.ApprovingGroups;
import dev.trimtab.delegates.kinds.green.EpochRuns;
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.kinds.jobs.Cancellation;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.jobs.JobView;
import dev.trimtab.delegates.kinds.vms.creating.CreatedVm;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Recorder;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.execution.Recall;
import dev.trimtab.delegates.loop.planning.Reverting;
import dev.trimtab.delegates.observations.Leftovers;
import dev.trimtab.delegates.observations.Observatory;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.observations.Result;
import dev.trimtab.delegates.observations.Reviews;
import dev.trimtab.delegates.projects.ProjectFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.camunda.bpm.engine.OptimisticLockingException;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.runtime.ProcessInstance;

/**
 * Puts a run's stored record and the engine's view of it together. Call it with no user logged in.
 */
public final class RunBoard {
  private record Wait(Optional<String> group, String reason) {}

  private final Loop loop;
  private final RuntimeService runtime;
  private final ApprovingGroups groups;
  private final Leftovers leftovers;
  private final EpochRuns epochs;
  private final ProjectRuns projects;

  RunBoard(
      Loops loops,
      RuntimeService runtime,
      Observatory observatory,
      ApprovingGroups groups,
      EpochRuns epochs,
      ProjectRuns projects) {
    this.projects = projects;
    this.epochs = epochs;
    this.groups = groups;
    this.loop = loops.independent();
    this.runtime = runtime;
    this.leftovers = new Leftovers(loop.store(), observatory.outputs());
  }

  public RunStatus status(String runId) {
    Run run = loop.store().runs().find(runId).orElseThrow();
    Optional<StoredJob> job = loop.store().jobs().find(runId);
    List<Plan> plans = new ArrayList<>(loop.store().plans().ofRun(runId));
    job.flatMap(StoredJob::planId).flatMap(loop.store().plans()::find).ifPresent(plans::add);
    if (run.endedAt().isPresent()) {
      RunStatus.State end = run.succeeded() ? RunStatus.State.SUCCEEDED : RunStatus.State.FAILED;
      return status(run, plans, end, Optional.empty(), run.reason());
    }
    List<Plan> open = plans.stream().filter(plan -> plan.state().isOpen()).toList();
    return share(run)
        .or(() -> trouble(run, plans))
        .or(() -> projectTask(run))
        .or(() -> question(run, open))
        .or(() -> review(run))
        .or(() -> job.flatMap(this::turn))
        .map(
            wait ->
                status(
                    run, plans, RunStatus.State.WAITING, wait.group(), Optional.of(wait.reason())))
        .orElseGet(
            () ->
                status(
                    run,
                    plans,
                    RunStatus.State.RUNNING,
                    Optional.empty(),
                    open.stream()
                        .flatMap(plan -> plan.reason().stream())
                        .findFirst()
                        .or(() -> job.flatMap(StoredJob::reason))));
  }

  public void cancel(Run run, Caller caller) {
    if (run.endedAt().isPresent()) {
      throw Refusal.conflict("The run has ended already.");
    }
    projects.checkCancel(run, caller);
    if (Stream.concat(Stream.of(run), projects.calledBy(run).stream())
        .flatMap(one -> loop.store().plans().ofRun(one.id()).stream())
        .flatMap(plan -> loop.store().journal().inHand(plan.id()).stream())
        .anyMatch(JournalEntry::awaitsUndo)) {
      throw Refusal.conflict("A change that did harm is being undone. Cancel once that is over.");
    }
    String reason = "Cancelled by " + caller.name() + ".";
    delete(run.id(), reason);
    end(run, caller.name(), reason);
    leftovers.sweep();
    epochs.tidy(run.cluster());
  }

  /**
   * Ends the runs and plans whose instance was deleted. Listeners would not do: Cockpit skips them.
   */
  void tidy() {
    String reason = Endings.DELETED;
    for (Plan plan : loop.store().plans().open()) {
      if (!exists(plan.instanceId().orElse(plan.origin().runId()))) {
        abandon(plan, Recorder.TRIMTAB, reason);
      }
    }
    // One query for all, as thousands may be open.
    Set<String> running =
        runtime.createProcessInstanceQuery().rootProcessInstances().list().stream()
            .map(ProcessInstance::getId)
            .collect(Collectors.toSet());
    for (Run run : loop.store().runs().open()) {
      if (!running.contains(run.id()) && !exists(run.id())) {
        end(run, Recorder.TRIMTAB, reason);
      }
    }
    leftovers.sweep();
  }

  /**
   * Ends scheduled runs that are stuck before their plan, once a newer one has started. In an
   * outage the latest incident says as much as hundreds, and the schedule recovers by itself.
   */
  void dropOutdated() {
    for (Run run : loop.store().runs().open()) {
      boolean stuck =
          run.requester().equals(Caller.SCHEDULER.name())
              && !Set.of(Reverting.PROCESS, Preprocessing.PROCESS).contains(run.processKey())
              && loop.store().plans().ofRun(run.id()).isEmpty()
              && trouble(run, List.of()).isPresent()
              && loop.store().runs().hasSuccessor(run);
      if (stuck) {
        String reason =
            trouble(run, List.of()).map(Wait::reason).orElse("") + " A later run took its place.";
        delete(run.id(), reason);
        end(run, Recorder.TRIMTAB, reason);
      }
    }
  }

  private void end(Run run, String actor, String reason) {
    loop.store().plans().ofRun(run.id()).forEach(plan -> abandon(plan, actor, reason));

    loop.store()
        .standingApprovals()
        .find(run.id())
        .ifPresent(asked -> new StandingDesk(loop).withdraw(asked, actor, reason));
    loop.store().observations().cancel(run.id(), reason);
    if (run.processKey().equals(ProjectFile.PROCESS)) {
      boolean byPerson = !actor.equals(Recorder.TRIMTAB);
      new ProjectFile(loop, run.id()).cancel(byPerson ? actor : "", byPerson ? "" : reason);
    }
    if (run.processKey().equals(Dispatching.NAME)) {
      Cancellation.request(loop, run, reason);
    }
    if (Set.of(Dispatching.NAME, Greening.NAME).contains(run.processKey())) {
      // Its plan may well be verified, long before its job or its epoch is over.
      new Endings(loop).endRun(run, false, reason);
    } else if (projects.isFinished(run)) {
      new Endings(loop).endRun(run, true, "The project is finished.");
    } else {
      new Endings(loop).endRun(run, reason);
    }
  }

  private void abandon(Plan plan, String actor, String reason) {
    new Recall(loop, plan).withdraw(reason);
    new Endings(loop).abandon(plan, actor, reason);
  }

  /**
   * A step that commits at the same moment makes the engine refuse; the next try finds it between
   * steps.
   */
  private void delete(String instance, String reason) {
    for (int triesLeft = 5; ; triesLeft--) {
      try {
        runtime.deleteProcessInstanceIfExists(instance, reason, true, true, true, false);
        return;
      } catch (OptimisticLockingException e) {
        if (triesLeft == 0) {
          throw e;
        }
      }
    }
  }

  private boolean exists(String instance) {
    return runtime.createProcessInstanceQuery().processInstanceId(instance).count() > 0;
  }

  /** Until a run ends, its own reason is a note beside whatever it waits for. */
  private static Optional<String> withNote(Run run, Optional<String> reason) {
    return Stream.concat(run.reason().stream(), reason.stream())
        .distinct()
        .reduce((note, other) -> note + " " + other);
  }

  /** An incident or the pause. */
  private Optional<Wait> trouble(Run run, List<Plan> plans) {
    Stream<String> incidents =
        Stream.concat(
                plans.stream().flatMap(plan -> plan.instanceId().stream()), Stream.of(run.id()))
            .flatMap(
                instance ->
                    runtime.createIncidentQuery().processInstanceId(instance).list().stream())
            .map(
                incident ->
                    Objects.toString(incident.getIncidentMessage(), "A step failed. See Cockpit."));
    Stream<String> paused =
        plans.stream()
            .filter(plan -> plan.state().isOpen() && loop.store().pauses().current().isOn())
            .flatMap(plan -> plan.reason().stream());
    return Stream.concat(incidents, paused)
        .findFirst()
        .map(reason -> new Wait(Optional.of(Caller.OPERATORS), reason));
  }

  private Optional<Wait> question(Run run, List<Plan> open) {
    List<Wait> asked =
        Stream.concat(
                open.stream()
                    .filter(plan -> plan.state() == PlanState.PROPOSED)
                    .map(plan -> new Wait(plan.approverGroup(), plan.summary())),
                loop.store().standingApprovals().find(run.id()).stream()
                    .map(standing -> new Wait(standing.approverGroup(), standing.terms())))
            .toList();
    String questions =
        asked.stream()
            .map(
                one -> one.reason() + (asked.size() > 1 ? " (" + one.group().orElse("") + ")" : ""))
            .collect(Collectors.joining("; "));
    String absences =
        asked.stream()
            .flatMap(one -> one.group().stream())
            .distinct()
            .flatMap(group -> groups.whyNobodyAnswers(group).stream())
            .map(why -> why + " ")
            .collect(Collectors.joining());
    return asked.stream().findFirst().map(first -> new Wait(first.group(), absences + questions));
  }

  private Optional<Wait> review(Run run) {
    return loop.store().observations().ofRun(run.id()).stream()
        .filter(observation -> observation.state() == StoredObservation.State.DOUBTFUL)
        .findFirst()
        .map(Result::of)
        .map(
            result ->
                new Wait(
                    Optional.of(Reviews.GROUP),
                    result.title() + " is doubtful. " + result.concern()));
  }

  /** A project waits for whoever the change to its share waits for. */
  private Optional<Wait> share(Run run) {
    return projects
        .calledBy(run)
        .map(called -> status(called.id()))
        .filter(called -> called.state() == RunStatus.State.WAITING)
        .map(called -> new Wait(called.waitingFor(), called.reason().orElse("")));
  }

  private Optional<Wait> projectTask(Run run) {
    List<ProjectTasks.Question> asked = projects.questions(run);
    String reason =
        asked.stream()
            .map(ProjectTasks.Question::inWords)
            .collect(Collectors.joining(" and ", "It waits for ", "."));
    return asked.stream().findFirst().map(first -> new Wait(Optional.of(first.group()), reason));
  }

  /** A job in the queue waits for room or time, and for somebody only during the pause. */
  private Optional<Wait> turn(StoredJob job) {
    Optional<String> group =
        Optional.of(Caller.OPERATORS).filter(any -> loop.store().pauses().current().isOn());
    return job.reason()
        .filter(any -> job.state() == JobState.WAITING)
        .map(reason -> new Wait(group, reason));
  }

  private RunStatus status(
      Run run,
      List<Plan> plans,
      RunStatus.State state,
      Optional<String> waitingFor,
      Optional<String> reason) {
    Optional<Plan> last = plans.stream().reduce((first, second) -> second);
    List<JournalEntry> ended =
        plans.stream()
            .filter(plan -> !plan.state().isOpen())
            .flatMap(plan -> loop.store().journal().of(plan.id()).stream())
            .toList();
    return new RunStatus(
        run.id(),
        run.processKey(),
        run.businessKey(),
        run.requester(),
        run.clusterIfAny(),
        state,
        waitingFor,
        withNote(run, reason),
        last.map(Plan::id),
        new RunStatus.Results(
            plans.stream().map(Plan::id).toList(),
            plans.stream().map(RunStatus.Part::of).toList(),
            last.map(plan -> plan.state().toString()),
            Totals.realised(ended),
            loop.store().observations().ofRun(run.id()).stream().map(Result::of).toList(),
            CreatedVm.of(plans, loop.store().journal()),
            loop.store().jobs().find(run.id()).map(JobView::of)),
        run.startedAt(),
        run.endedAt());
  }
}
