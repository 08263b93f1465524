package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Toll;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** A run of harm stops its plan. One that goes beyond a plan trips the pause. */
record Breaker(Loop loop, Plan plan) {
  /** Among hundreds of changes a few meet a burst by chance, which is no sign of a fault. */
  private static final double LEAST_HARMFUL_SHARE = 0.1;

  void afterHarm() {
    Toll own = journal().tollSince(Instant.EPOCH, plan.id());
    if (own.harmful() >= loop.apply().pauseAfterFailures() && isCommon(own)) {
      journal()
          .skipPending(
              plan.id(),
              "Not tried, because %d of this plan's changes did harm.".formatted(own.harmful()));
    }
    // A week of good changes would hide a bad hour, and an hour holds only one run of a daily plan.
    tripIfWidespread(Duration.ofHours(1), "an hour");
    tripIfWidespread(Duration.ofDays(7), "a week");
  }

  /** Harm from before the last resume has been looked at, and does not count again. */
  private void tripIfWidespread(Duration period, String inWords) {
    PauseSwitch pause = new PauseSwitch(loop);
    if (pause.current().isOn()) {
      return;
    }
    Instant since = Collections.max(List.of(pause.current().changedAt(), loop.now().minus(period)));
    List<String> harmless =
        loop.kinds().stream().filter(kind -> !kind.mayDoHarm()).map(PlanKind::name).toList();
    Toll all = journal().tollSince(since, harmless);
    Toll own = journal().tollSince(since, plan.id());
    if (all.harmful() >= loop.apply().pauseAfterFailures()
        && isCommon(own)
        && isCommon(all.without(own))) {
      pause.trip(
          "%d changes of several plans did harm within %s. Find out why, then resume."
              .formatted(all.harmful(), inWords));
    }
  }

  private static boolean isCommon(Toll toll) {
    return toll.harmful() > 0 && toll.harmful() >= LEAST_HARMFUL_SHARE * toll.changes();
  }

  private Journal journal() {
    return loop.store().journal();
  }
}
