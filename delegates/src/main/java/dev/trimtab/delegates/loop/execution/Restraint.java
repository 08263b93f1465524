package dev.trimtab.delegates.loop.execution;

import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.connectors.store.Holds;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Scope;
import dev.trimtab.delegates.loop.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Keeps a change that was taken back from being made again. Shrinking can wait for weeks. A target
 * that is short cannot, so growth waits for hours, and longer only if it keeps being taken back.
 */
record Restraint(Loop loop, Plan plan) {
  private static final int MOST_DOUBLINGS = 4;

  void undone(JournalEntry entry, String harm) {
    String cause = "An earlier change was undone";
    if (entry.action().grows()) {
      holdGrowth(entry, cause, urgent() + " was undone" + aside(harm));
    }
    holdShrinking(entry, cause);
  }

  /** For an action of a revert. If it does not grow, the change that it takes back did. */
  void reverted(JournalEntry entry) {
    String cause = "An earlier change was reverted";
    if (!entry.action().grows()) {
      holdGrowth(entry, cause, urgent() + " was reverted");
    }
    holdShrinking(entry, cause);
  }

  /** Whatever put it back would do the same to growth. */
  void putBack(JournalEntry entry) {
    String cause = "Something put an earlier change back";
    holdGrowth(entry, cause, cause + " lately");
    holdShrinking(entry, cause);
  }

  /** The same change would most likely go the same way. */
  void missed(JournalEntry entry) {
    Instant until = loop.clusterTime(plan).plus(loop.apply().missedFor());
    String cause = "An earlier change did not go as planned";
    holds().add(scope(), List.of(new Hold(entry.target(), until, cause, true)));
  }

  /** After a first refusal, someone may well mend its cause and try again at once. */
  void refused(JournalEntry entry, String reason) {
    Instant since = loop.now().minus(loop.apply().undoneFor());
    int refusals = loop.store().journal().refusalsSince(plan.cluster(), entry.target(), since);
    if (refusals > 1) {
      holdAll(entry, refusals - 2, "Its changes keep being refused" + aside(reason));
    }
  }

  /** The long holds that the same cause has left tell how often it has happened. */
  private void holdGrowth(JournalEntry entry, String cause, String why) {
    holdAll(entry, holds().count(scope(), entry.target(), cause, loop.clusterTime(plan)), why);
  }

  private void holdAll(JournalEntry entry, int repeats, String why) {
    Duration time =
        loop.apply().growthHeldFor().multipliedBy(1L << Math.min(repeats, MOST_DOUBLINGS));
    Instant until = loop.clusterTime(plan).plus(time);
    holds().add(scope(), List.of(new Hold(entry.target(), until, why, true)));
  }

  private String urgent() {
    return loop.kind(plan.kind()).hasStepSizes() ? "Its growth" : "Its last change";
  }

  private static String aside(String sentence) {
    return " (" + sentence.replaceFirst("\\.$", "") + ")";
  }

  private void holdShrinking(JournalEntry entry, String cause) {
    Instant until = loop.clusterTime(plan).plus(loop.apply().undoneFor());
    holds().add(scope(), List.of(new Hold(entry.target(), until, cause, false)));
  }

  private Holds holds() {
    return loop.store().holds();
  }

  private Scope scope() {
    return plan.origin().scope();
  }
}
