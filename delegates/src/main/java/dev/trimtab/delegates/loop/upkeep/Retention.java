package dev.trimtab.delegates.loop.upkeep;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Bookkeeping;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Recorder;
import dev.trimtab.delegates.loop.RetentionPolicy;
import dev.trimtab.delegates.loop.Totals;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Keeps five-minute runs from filling the database. What a person answered is never removed. */
public record Retention(Loop loop, RetentionPolicy policy) {
  private static final Duration NOTICES_KEPT = Duration.ofDays(7);

  public void sweep() {
    Store store = loop.store();
    for (StandingApproval standing : store.standingApprovals().all()) {
      ClusterTime cluster = loop.clusters().get(standing.scope().cluster());
      Instant now = cluster == null ? loop.now() : cluster.now();
      Instant before = now.minus(policy.detail()).truncatedTo(ChronoUnit.DAYS);
      store.plans().endedUnder(standing.id(), before).stream()
          .map(plan -> plan.origin().observedAt().truncatedTo(ChronoUnit.DAYS))
          .distinct()
          .forEach(day -> store.run(() -> fold(standing, day)));
    }
    for (Plan plan :
        store.plans().unanswered(Caller.SCHEDULER.name(), loop.now().minus(policy.detail()))) {
      store.run(() -> store.plans().delete(plan));
    }
    store.runs().deleteBare(Caller.SCHEDULER.name(), loop.now().minus(policy.scheduledHistory()));
    store.outbox().deleteBefore(loop.now().minus(NOTICES_KEPT).minus(loop.notices().quiet()));
  }

  /** Replaces one day's plans, and their ledger entries, with one entry. Earlier days are gone. */
  private void fold(StandingApproval standing, Instant day) {
    Store store = loop.store();
    store.take(Store.Turn.SWEEP);
    List<Plan> plans = store.plans().endedUnder(standing.id(), day.plus(Duration.ofDays(1)));
    if (plans.isEmpty()) {
      return;
    }
    Map<ActionState, Long> counts = new TreeMap<>();
    List<Saving> promised = new ArrayList<>();
    List<Saving> realised = new ArrayList<>();
    for (Plan plan : plans) {
      List<JournalEntry> entries = store.journal().of(plan.id());
      entries.forEach(entry -> counts.merge(entry.state(), 1L, Long::sum));
      Bookkeeping counted = Bookkeeping.of(plan, entries, store);
      promised.addAll(counted.promised());
      realised.addAll(counted.realised());
      store.plans().delete(plan);
    }
    String detail =
        "%s: %d plans under the standing approval %s; %s."
            .formatted(
                LocalDate.ofInstant(day, ZoneOffset.UTC),
                plans.size(),
                standing.id(),
                Totals.tally(counts));
    store
        .ledger()
        .add(
            new LedgerEntry(
                loop.now(),
                Recorder.TRIMTAB,
                "daily-total",
                Optional.of(standing.scope().cluster()),
                Optional.empty(),
                Optional.empty(),
                detail,
                Saving.totals(promised),
                Saving.totals(realised)));
  }
}
