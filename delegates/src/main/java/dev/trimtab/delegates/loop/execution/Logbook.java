package dev.trimtab.delegates.loop.execution;

import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlannedAction;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Dependents;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.loop.notices.Announcer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One plan's journal. Every method commits, with its line in the ledger, before it returns. */
record Logbook(Loop loop, Plan plan) {
  private static final String UNMERGED = "Its patch waits to be merged";

  List<JournalEntry> inHand(ActionState state) {
    return inHand().stream().filter(entry -> entry.state() == state).toList();
  }

  List<JournalEntry> inHand() {
    return journal().inHand(plan.id());
  }

  JournalEntry get(int number) {
    return journal().get(plan.id(), number);
  }

  void skip(JournalEntry entry, String reason) {
    move(entry, ActionState.SKIPPED, reason, () -> {});
  }

  /** The cluster never heard of the call, so the action goes through every check again. */
  void notStarted(JournalEntry entry) {
    loop.store().run(() -> journal().move(entry, ActionState.PENDING, Optional.empty()));
  }

  void accepted(JournalEntry entry, JournalEntry.Call call) {
    loop.store().run(() -> journal().setAccepted(entry, call));
  }

  void made(JournalEntry entry, String product) {
    loop.store().run(() -> journal().setProduct(entry, product));
  }

  void noteBaselines(List<JournalEntry> entries, Map<String, String> byTarget) {
    for (JournalEntry entry : entries) {
      Optional.ofNullable(byTarget.get(entry.target()))
          .ifPresent(baseline -> loop.store().run(() -> journal().setBaseline(entry, baseline)));
    }
  }

  /** Its time-out starts again. */
  JournalEntry reached(JournalEntry entry, long reached) {
    loop.store().run(() -> journal().setReached(entry, reached, loop.clusterTime(plan)));
    return get(entry.number());
  }

  /** Keeps what an action waits for beside it, and out of the ledger. */
  void explain(JournalEntry entry, String waitingFor) {
    Optional<String> reason = Optional.of(waitingFor).filter(text -> !text.isEmpty());
    if (!reason.equals(entry.reason())) {
      loop.store().run(() -> journal().move(entry, entry.state(), reason));
    }
  }

  /** Tells people where each change is, and keeps its target out of plans while it waits. */
  void handedOver(Map<JournalEntry, String> where, Duration patience) {
    if (where.isEmpty()) {
      return;
    }
    Instant until = loop.clusterTime(plan).plus(patience).truncatedTo(ChronoUnit.MINUTES);
    loop.store()
        .run(
            () -> {
              where.forEach(
                  (entry, place) -> {
                    String reason = place + " It is withdrawn unless it arrives by " + until + ".";
                    await(entry, JournalEntry.Call.START, "action-exported", reason);
                    hold(new Hold(entry.target(), until, UNMERGED, true));
                  });
              new Announcer(loop).mergeWaits(plan);
            });
  }

  void undoHandedOver(JournalEntry entry, String where) {
    String reason = entry.undoCause().orElse("") + " Only people can undo it. " + where;
    loop.store()
        .run(
            () -> {
              await(entry, JournalEntry.Call.UNDO, "undo-exported", reason);
              new Announcer(loop).undoWaits(plan);
            });
  }

  /** What was handed over has reached the cluster, which is its real start. */
  JournalEntry arrived(JournalEntry entry) {
    loop.store()
        .run(
            () -> {
              journal().setHandover(entry, JournalEntry.Handover.ARRIVED);
              journal().setStartedAt(entry, loop.now());
              journal().setChangedAt(entry, loop.clusterTime(plan));
              lift(entry, UNMERGED);
            });
    return get(entry.number());
  }

  /** Its target may be planned again. */
  void noLongerAwaited(JournalEntry entry) {
    loop.store().run(() -> lift(entry, UNMERGED));
  }

  /** It never reached the cluster, which is no failure. */
  void withdrawn(JournalEntry entry, String reason) {
    move(
        entry,
        ActionState.SKIPPED,
        reason,
        () -> {
          journal().clearChangedAt(entry);
          lift(entry, UNMERGED);
        });
  }

  /** Frees the target of an action that has ended, while its wave may wait for days. */
  void release(JournalEntry entry) {
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              journal().putDown(entry);
              loop.store().locks().free(plan, loop.kind(plan.kind()).lockOf(entry.target()));
            });
  }

  void applied(JournalEntry entry) {
    PlannedAction action = entry.action();
    Instant now = loop.clusterTime(plan);
    boolean written = entry.startedAt().isPresent();
    String detail =
        written
            ? action.beforeText() + " -> " + action.afterText()
            : "It was in place already, so nothing was written.";
    move(
        entry,
        ActionState.APPLIED,
        detail,
        () -> {
          journal().setChangedAt(entry, now);
          if (plan.origin().reverts().isPresent()) {
            new Restraint(loop, plan).reverted(entry);
          } else {
            Duration coolDown = Duration.ofSeconds(plan.origin().coolDownSeconds());
            hold(Hold.coolDown(entry.target(), now, loop.limits().withCoolDown(coolDown)));
          }
        });
  }

  void verified(JournalEntry entry, Verdict.Healthy verdict) {
    List<Saving> own = entry.startedAt().isPresent() ? verdict.realised() : List.of();
    move(
        entry,
        ActionState.VERIFIED,
        "Healthy"
            + Totals.outcome(entry.action().promised(), own)
            + "."
            + verdict.remark().map(" "::concat).orElse(""),
        () -> journal().setRealised(entry, own));
  }

  void unobserved(JournalEntry entry, Verdict.Unobserved verdict) {
    List<Saving> own = entry.startedAt().isPresent() ? verdict.realised() : List.of();
    move(
        entry,
        ActionState.VERIFIED,
        "In place, but not observed. " + verdict.reason(),
        () -> {
          journal().setRealised(entry, own);
          journal().setUnobserved(entry);
        });
  }

  /** Nobody reads the target back at this point, so its saving stays the modelled one. */
  void followedBy(JournalEntry entry, Plan later) {
    if (entry.state() == ActionState.APPLIED) {
      List<Saving> own = entry.startedAt().isPresent() ? entry.action().promised() : List.of();
      move(
          entry,
          ActionState.VERIFIED,
          "No harm seen until plan " + later.id() + " took it over to grow it.",
          () -> journal().setRealised(entry, own));
    }
  }

  /** It ends here, with nothing for Trimtab to take back. */
  void failed(JournalEntry entry, String reason) {
    move(
        entry,
        ActionState.FAILED,
        reason,
        () -> {
          journal().clearChangedAt(entry);
          journal().setFailedAt(entry, loop.now());
        });
  }

  /** Someone else took the target over, which says nothing against the plan. */
  void overtaken(JournalEntry entry, String reason) {
    move(entry, ActionState.FAILED, reason, () -> {});
  }

  /** Something put the old state back before the change was done. */
  void dropped(JournalEntry entry, String reason) {
    loop.store()
        .run(
            () -> {
              failed(entry, reason);
              new Losses(loop, plan).bear(entry, new Verdict.Reverted(reason));
            });
  }

  /** The change is gone again, which says nothing against the plan. */
  void lost(JournalEntry entry, Verdict loss) {
    move(
        entry,
        ActionState.FAILED,
        Losses.reason(loss),
        () -> new Losses(loop, plan).bear(entry, loss));
  }

  /** For a change that has to be undone before it is done. */
  void takeBack(JournalEntry entry, String cause) {
    loop.store()
        .run(
            () -> {
              applied(entry);
              worse(entry, cause);
            });
  }

  /** Marks the action for undo, and all of the wave that builds on it. */
  void worse(JournalEntry entry, String reason) {
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              if (get(entry.number()).state() == ActionState.APPLIED) {
                journal().setFailedAt(entry, loop.now());
                markForUndo(entry, reason, new Dependents(inHand()));
                new Breaker(loop, plan).afterHarm();
              }
            });
  }

  void undoStarted(JournalEntry entry) {
    loop.store().run(() -> journal().setChangedAt(entry, loop.clusterTime(plan)));
  }

  void undone(JournalEntry entry) {
    move(
        entry,
        ActionState.UNDONE,
        entry.undoCause().orElse(""),
        () -> {
          journal().setUndoCause(entry, Optional.empty());
          journal().setRealised(entry, List.of());
          journal().setChangedAt(entry, loop.clusterTime(plan));
        });
  }

  void cannotUndo(JournalEntry entry, String obstacle) {
    move(
        entry,
        ActionState.FAILED,
        entry.undoCause().orElse("") + " Not undone: " + obstacle,
        () -> {
          journal().setRealised(entry, List.of());
        });
  }

  void leaveAsItIs(JournalEntry entry) {
    loop.store().run(() -> journal().setUndoCause(entry, Optional.empty()));
  }

  /** Tells whoever looks at the plan or its run what it is waiting for. */
  void waitingFor(Optional<String> reason) {
    if (!reason.equals(plan.reason())) {
      loop.store().plans().move(plan, plan.state(), reason);
    }
  }

  private void markForUndo(JournalEntry entry, String cause, Dependents dependents) {
    journal().setUndoCause(entry, Optional.of(cause));
    // From now, not from the undo's end: a run in between would propose the same change again.
    new Restraint(loop, plan).undone(entry, cause);
    for (JournalEntry dependent : dependents.of(entry)) {
      boolean started = dependent.state().isInPlace() || dependent.state() == ActionState.APPLYING;
      if (started && get(dependent.number()).undoCause().isEmpty()) {
        markForUndo(
            dependent,
            "It depends on action " + entry.number() + ", which is being undone.",
            dependents);
      }
    }
  }

  private void await(JournalEntry entry, JournalEntry.Call call, String event, String reason) {
    journal().setAccepted(entry, call);
    journal().setHandover(entry, JournalEntry.Handover.AWAITED);
    journal().move(entry, entry.state(), Optional.of(reason));
    loop.recorder().action(plan, entry, event, reason);
  }

  private void lift(JournalEntry entry, String cause) {
    loop.store().holds().lift(plan.origin().scope(), entry.target(), cause);
  }

  private void hold(Hold hold) {
    loop.store().holds().add(plan.origin().scope(), List.of(hold));
  }

  private void move(JournalEntry entry, ActionState to, String reason, Runnable alongside) {
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              if (journal().move(entry, to, Optional.of(reason))) {
                loop.recorder().action(plan, entry, "action-" + to, reason);
                alongside.run();
              }
            });
  }

  private Journal journal() {
    return loop.store().journal();
  }
}
