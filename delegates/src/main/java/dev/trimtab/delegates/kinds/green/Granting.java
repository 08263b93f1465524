package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.store.Epochs;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives an epoch a leave, or takes one away. A job's leave comes with its first start time. */
record Granting(GreenCluster cluster, InstantSource wall) implements Actuator<Leave> {
  private static final Progress BUSY = new Progress.Due("Waiting for a replan to end.");

  @Override
  public Inspection inspect(Change<Leave> change) {
    if (epochs().find(change.after().term().id()).filter(Steering::isOpen).isEmpty()) {
      return new Inspection.Drifted("Its epoch has ended.");
    }
    if (isInPlace(change)) {
      return new Inspection.AlreadyDone();
    }
    return whyNotDefer(change)
        .<Inspection>map(Inspection.Drifted::new)
        .orElseGet(Inspection.AsPlanned::new);
  }

  @Override
  public Progress start(Change<Leave> change, String key) {
    return new Helmsman(cluster, wall)
        .tryTo(() -> change.after().given() ? give(change) : takeAway(change))
        .orElse(BUSY);
  }

  @Override
  public Progress poll(Change<Leave> change, String key) {
    return isInPlace(change) ? new Progress.Done() : BUSY;
  }

  /** A leave does no harm by itself, and what it saved is known only when its epoch ends. */
  @Override
  public Verdict verify(Applied<Leave> applied) {
    Change<Leave> change = applied.change();
    return isForOneJob(change) && find(change).filter(Pending::overruled).isPresent()
        ? new Verdict.Overtaken("It does not have the start time that Trimtab gave it.")
        : new Verdict.Healthy(List.of());
  }

  private Progress give(Change<Leave> change) {
    Leave leave = change.after();
    if (epochs().find(leave.term().id()).filter(Steering::isOpen).isEmpty()) {
      return new Progress.GivenUp("Its epoch has ended.");
    }
    try {
      if (leave.permit() instanceof Permit.Defer defer) {
        find(change).filter(job -> !job.blocked()).ifPresent(job -> deferFirst(job, defer));
      }
    } catch (BatchRefusal refusal) {
      return new Progress.GivenUp(String.valueOf(refusal.getMessage()));
    }
    cluster
        .store()
        .run(() -> epochs().grant(leave.term().id(), change.target(), Json.write(leave.permit())));
    return new Progress.Done();
  }

  /** Its owner may have shortened its wait, or brought its deadline forward, since the plan. */
  private void deferFirst(Pending job, Permit.Defer defer) {
    new Permits(Map.of(job.target(), defer))
        .latestStart(job)
        .map(
            latest ->
                StartTimes.Move.within(
                    latest, job, defer.start(), defer.processors().orElse(job.job().processors())))
        .ifPresent(
            move -> {
              // Should the leave never be stored, the job is set free again.
              cluster.store().run(() -> cluster.helm().setOwing(true));
              new StartTimes(cluster).set(job, move.start(), move.processors());
            });
  }

  private Progress takeAway(Change<Leave> change) {
    String id = change.after().term().id();
    cluster
        .store()
        .run(
            () -> {
              epochs().revoke(id, change.target());
              cluster.helm().setOwing(true);
            });
    new Handback(cluster, new Helmsman(cluster, wall).log(epochs().find(id))).ofEndedLeaves();
    return new Progress.Done();
  }

  private Optional<String> whyNotDefer(Change<Leave> change) {
    if (!isForOneJob(change)) {
      return Optional.empty();
    }
    Optional<Pending> job = find(change);
    if (job.isEmpty()) {
      return Optional.of("The job no longer waits.");
    }
    if (job.get().optIn().isEmpty()) {
      return Optional.of("The job no longer opts in.");
    }
    return Optional.of("Someone else has changed its start time.")
        .filter(any -> job.get().overruled());
  }

  private static boolean isForOneJob(Change<Leave> change) {
    return change.after().given() && change.after().permit() instanceof Permit.Defer;
  }

  private Optional<Pending> find(Change<Leave> change) {
    return new Lookout(cluster).find(change.target());
  }

  private boolean isInPlace(Change<Leave> change) {
    return epochs().hasLeave(change.after().term().id(), change.target()) == change.after().given();
  }

  private Epochs epochs() {
    return cluster.store().epochs();
  }
}
