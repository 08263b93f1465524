package dev.trimtab.delegates.engine.runs;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Recorder;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.Totals;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.camunda.bpm.engine.OptimisticLockingException;
import org.camunda.bpm.engine.RuntimeService;

/**
 * Puts a run's stored record and the engine's view of it together. Call it with no user logged in.
 */
public final class RunBoard {
  private final Loop loop;
  private final RuntimeService runtime;

  RunBoard(Loops loops, RuntimeService runtime) {
    this.loop = loops.independent();
    this.runtime = runtime;
  }

  public RunStatus status(String runId) {
    Run run = loop.store().runs().find(runId).orElseThrow();
    Optional<Plan> plan = loop.store().plans().latestOfRun(runId);
    if (run.endedAt().isPresent()) {
      RunStatus.State end = run.succeeded() ? RunStatus.State.SUCCEEDED : RunStatus.State.FAILED;
      return status(run, plan, end, Optional.empty(), run.reason());
    }
    Optional<String> trouble =
        incident(plan.flatMap(Plan::instanceId).orElse(runId))
            .or(() -> incident(runId))
            .or(() -> pause(plan));
    if (trouble.isPresent()) {
      return status(run, plan, RunStatus.State.WAITING, Optional.of(Caller.OPERATORS), trouble);
    }
    return plan.filter(p -> p.state() == PlanState.PROPOSED)
        .map(
            p ->
                status(
                    run,
                    plan,
                    RunStatus.State.WAITING,
                    p.approverGroup(),
                    Optional.of(p.summary())))
        .orElseGet(
            () ->
                status(
                    run,
                    plan,
                    RunStatus.State.RUNNING,
                    Optional.empty(),
                    plan.flatMap(Plan::reason)));
  }

  public void cancel(Run run, Caller caller) {
    if (run.endedAt().isPresent()) {
      throw Refusal.conflict("The run has ended already.");
    }
    String reason = "Cancelled by " + caller.name() + ".";
    delete(run.id(), reason);
    end(run, caller.name(), reason);
  }

  /**
   * Ends the runs and plans whose instance was deleted. Listeners would not do: Cockpit skips them.
   */
  void tidy() {
    String reason = "Its process instance was deleted.";
    for (Plan plan : loop.store().plans().open()) {
      if (!exists(plan.instanceId().orElse(plan.origin().runId()))) {
        new Endings(loop).abandon(plan, Recorder.TRIMTAB, reason);
      }
    }
    for (Run run : loop.store().runs().open()) {
      if (!exists(run.id())) {
        end(run, Recorder.TRIMTAB, reason);
      }
    }
  }

  private void end(Run run, String actor, String reason) {
    Endings endings = new Endings(loop);
    loop.store()
        .plans()
        .latestOfRun(run.id())
        .ifPresent(plan -> endings.abandon(plan, actor, reason));
    endings.endRun(run, reason);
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

  private Optional<String> incident(String instance) {
    return runtime.createIncidentQuery().processInstanceId(instance).list().stream()
        .map(
            incident ->
                Objects.toString(incident.getIncidentMessage(), "A step failed. See Cockpit."))
        .findFirst();
  }

  private Optional<String> pause(Optional<Plan> plan) {
    return plan.filter(
            p -> p.state() == PlanState.APPLYING && loop.store().pauses().current().isOn())
        .flatMap(Plan::reason);
  }

  private RunStatus status(
      Run run,
      Optional<Plan> plan,
      RunStatus.State state,
      Optional<String> waitingFor,
      Optional<String> reason) {
    List<Saving> realised =
        plan.filter(p -> !p.state().isOpen())
            .map(p -> Totals.realised(loop.store().journal().of(p.id())))
            .orElse(List.of());
    return new RunStatus(
        run.id(),
        run.processKey(),
        run.businessKey(),
        run.requester(),
        run.cluster(),
        state,
        waitingFor,
        reason,
        plan.map(Plan::id),
        new RunStatus.Results(plan.map(p -> p.state().toString()), realised),
        run.startedAt(),
        run.endedAt());
  }
}
