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
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One plan's journal. Every method commits, with its line in the ledger, before it returns. */
record Logbook(Loop loop, Plan plan) {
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
          hold(
              plan.origin().reverts().isPresent()
                  ? takenBack(entry, "reverted")
                  : Hold.coolDown(
                      entry.target(),
                      now,
                      loop.limits()
                          .withCoolDown(Duration.ofSeconds(plan.origin().coolDownSeconds()))));
        });
  }

  void verified(JournalEntry entry, List<Saving> realised) {
    List<Saving> own = entry.startedAt().isPresent() ? realised : List.of();
    move(
        entry,
        ActionState.VERIFIED,
        "Healthy; " + Totals.inWords(own) + ".",
        () -> journal().setRealised(entry, own));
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
          countFailure(entry);
        });
  }

  /** Someone else took the target over, which says nothing against the plan. */
  void overtaken(JournalEntry entry, String reason) {
    move(entry, ActionState.FAILED, reason, () -> {});
  }

  /** Marks the action for undo, and all of the wave that builds on it. */
  void worse(JournalEntry entry, String reason) {
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              if (get(entry.number()).state() == ActionState.APPLIED) {
                countFailure(entry);
                markForUndo(entry, reason, new Dependents(inHand()));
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
    hold(takenBack(entry, "undone"));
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

  private void countFailure(JournalEntry entry) {
    journal().setFailedAt(entry, loop.now());
    new PauseSwitch(loop).tripAfterRepeatedFailures();
  }

  private Hold takenBack(JournalEntry entry, String how) {
    Instant until = loop.clusterTime(plan).plus(loop.apply().undoneFor());
    return new Hold(entry.target(), until, "An earlier change was " + how, false);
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
