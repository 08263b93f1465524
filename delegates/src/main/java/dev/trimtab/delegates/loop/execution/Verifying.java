package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Verdict;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.util.List;

/** Watches what has been applied of the wave in hand. */
public record Verifying(Loop loop, Plan plan) {
  /** Where the wave stands. The process branches on these names. */
  public enum Wave {
    BUSY,
    WATCHING,
    WORSE,
    FINISHED
  }

  public Wave step() {
    new Approvals(loop).require(plan);
    Logbook log = new Logbook(loop, plan);
    Controls<?> controls = loop.controls(plan);
    for (JournalEntry entry : log.inHand()) {
      if (entry.state() == ActionState.APPLIED && log.get(entry.number()).undoCause().isEmpty()) {
        watch(entry, controls, log);
      }
    }
    List<JournalEntry> wave = log.inHand();
    if (wave.stream().anyMatch(JournalEntry::awaitsUndo)) {
      return Wave.WORSE;
    }
    List<ActionState> open =
        wave.stream().map(JournalEntry::state).filter(ActionState::isOpen).toList();
    if (open.isEmpty()) {
      return Wave.FINISHED;
    }
    return open.stream().allMatch(ActionState::isInPlace) ? Wave.WATCHING : Wave.BUSY;
  }

  private void watch(JournalEntry entry, Controls<?> controls, Logbook log) {
    // Read the clock first: a verdict must cover the whole watch to end it.
    boolean watched =
        !loop.clusterTime(plan)
            .isBefore(entry.changedAt().orElseThrow().plus(loop.apply().watch()));
    Verdict verdict = controls.verify(entry);
    if (verdict instanceof Verdict.Worse worse) {
      log.worse(entry, worse.reason());
    } else if (verdict instanceof Verdict.Overtaken overtaken) {
      log.overtaken(entry, overtaken.reason());
    } else if (watched && verdict instanceof Verdict.Healthy healthy) {
      log.verified(entry, healthy.realised());
    }
  }
}
