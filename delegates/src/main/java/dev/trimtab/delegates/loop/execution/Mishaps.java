package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import java.util.List;
import java.util.Optional;

/** What follows, for its target and for the rest of its plan, when an action does not come off. */
record Mishaps(Loop loop, Plan plan) {
  void missed(JournalEntry entry, String reason) {
    String stopped =
        "Not tried, because action %d did not go as planned.".formatted(entry.number());
    loop.store()
        .run(
            () -> {
              fail(entry, reason);
              loop.store().journal().skipPending(plan.id(), stopped);
            });
  }

  /** So many of these in one plan have a common cause, and stop it. */
  void givenUp(JournalEntry entry, String reason) {
    loop.store()
        .run(
            () -> {
              fail(entry, reason);
              int failed = new Failures(loop, plan).leavingNothing().size();
              if (failed >= loop.apply().pauseAfterFailures()) {
                String stopped = "Not tried, because %d of this plan's actions failed.";
                loop.store().journal().skipPending(plan.id(), stopped.formatted(failed));
              }
            });
  }

  void calledOff(JournalEntry entry, String cause) {
    loop.store().run(() -> fail(entry, cause + " It was called off."));
  }

  /** Where a plan is all or nothing, one action that is missing takes the others with it. */
  void letTheRestFall() {
    if (!loop.kind(plan.kind()).isAllOrNothing() || plan.origin().reverts().isPresent()) {
      return;
    }
    List<JournalEntry> wave = log().inHand();
    wave.stream()
        .filter(entry -> entry.failedAt().isPresent() || entry.state() == ActionState.SKIPPED)
        .findFirst()
        .map(first -> "It goes with action %d, which did not succeed.".formatted(first.number()))
        .ifPresent(cause -> wave.forEach(entry -> letFall(entry.number(), cause)));
  }

  private void letFall(int number, String cause) {
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              JournalEntry entry = log().get(number);
              ActionState state = entry.state();
              if (state == ActionState.PENDING) {
                log().skip(entry, cause);
              } else if (entry.undoCause().isEmpty() && (state.isOpen() || state.isInPlace())) {
                loop.store().journal().setUndoCause(entry, Optional.of(cause));
              }
            });
  }

  private void fail(JournalEntry entry, String reason) {
    log().failed(entry, reason);
    new Restraint(loop, plan).missed(entry);
  }

  private Logbook log() {
    return new Logbook(loop, plan);
  }
}
