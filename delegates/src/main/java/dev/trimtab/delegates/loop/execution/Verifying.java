package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.time.Instant;
import java.util.List;

/** Watches what has been applied of the wave in hand. */
public record Verifying(Loop loop, Plan plan) {
  /** Where the wave stands. The process branches on these names. */
  public enum Wave {
    BUSY,
    WATCHING,
    AWAITING,
    WORSE,
    FINISHED
  }

  public Wave step() {
    new Approvals(loop).require(plan);
    Logbook log = new Logbook(loop, plan);
    watch(log.inHand());
    new Mishaps(loop, plan).letTheRestFall();

    List<JournalEntry> wave = log.inHand();
    if (wave.stream().anyMatch(JournalEntry::couldNotBeUndone)
        || wave.stream().anyMatch(new Undoing(loop, plan)::needsAStep)) {
      return Wave.WORSE;
    }
    List<JournalEntry> open = wave.stream().filter(e -> !hasEnded(e)).toList();
    if (open.isEmpty()) {
      return Wave.FINISHED;
    }
    if (open.stream().anyMatch(JournalEntry::waitsForPeople)) {
      wave.stream().filter(Verifying::hasEnded).forEach(log::release);
    }
    List<JournalEntry> own =
        open.stream().filter(e -> e.awaitsUndo() || !e.waitsForPeople()).toList();
    if (own.isEmpty()) {
      return Wave.AWAITING;
    }
    return own.stream().allMatch(e -> e.state().isInPlace()) ? Wave.WATCHING : Wave.BUSY;
  }

  /** Judges those of them that are being watched. */
  void watch(List<JournalEntry> entries) {
    Logbook log = new Logbook(loop, plan);
    Controls<?> controls = loop.controls(plan);
    // Read the clock first: a verdict must cover the whole watch to end it.
    Instant now = loop.clusterTime(plan);
    controls
        .verify(
            entries.stream()
                .filter(entry -> entry.state() == ActionState.APPLIED && !entry.awaitsUndo())
                .toList())
        .forEach((entry, verdict) -> note(entry, verdict, now, controls, log));
  }

  private static boolean hasEnded(JournalEntry entry) {
    return !entry.state().isOpen() && !entry.awaitsUndo();
  }

  private void note(
      JournalEntry entry, Verdict verdict, Instant now, Controls<?> controls, Logbook log) {
    if (log.get(entry.number()).undoCause().isPresent()) {
      return;
    }
    Instant end =
        entry.changedAt().orElseThrow().plus(loop.kind(plan.kind()).watch(loop.apply().watch()));
    boolean watched = !now.isBefore(end);
    if (verdict instanceof Verdict.Worse worse) {
      log.worse(entry, worse.reason());
    } else if (verdict instanceof Verdict.Healthy healthy) {
      if (watched) {
        log.verified(entry, healthy);
      }
    } else if (verdict instanceof Verdict.Unobserved unobserved) {
      if (watched) {
        log.unobserved(entry, unobserved);
      }
    } else if (verdict instanceof Verdict.Unsettled unsettled) {
      if (!now.isBefore(end.plus(loop.apply().actionTimeout()))) {
        log.unobserved(entry, new Verdict.Unobserved(unsettled.reason(), List.of()));
      }
    } else {
      controls.withdraw(List.of(entry));
      if (verdict instanceof Verdict.Overtaken overtaken) {
        log.overtaken(entry, overtaken.reason());
      } else {
        log.lost(entry, verdict);
      }
    }
  }
}
