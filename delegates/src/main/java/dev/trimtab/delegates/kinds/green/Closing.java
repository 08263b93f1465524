package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.SeenJob;
import dev.trimtab.connectors.store.Sightings;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredEpoch;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.LateOutcome;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Ends an epoch: its leave, and its account in the ledger. Hold the helm. */
record Closing(Loop loop, GreenCluster cluster) {
  /**
   * @param how the start of a sentence, such as "The epoch has ended"
   * @param promiseKept the share of its promise that no later epoch makes again
   */
  void close(StoredEpoch epoch, String how, double promiseKept) {
    Store store = loop.store();
    Optional<List<Saving>> realised = epoch.beganAt().flatMap(began -> realised(epoch, began));
    String words =
        how
            + epoch
                .beganAt()
                .map(
                    began ->
                        realised
                            .map(savings -> ": it " + Totals.inWords(savings) + ".")
                            .orElse(". Its saving is unknown, as the solar feed is missing."))
                .orElse(".");
    long forgotten = cluster.now() - Outlooks.MEMORY.toSeconds();
    store.run(
        () -> {
          if (store.epochs().end(epoch.id())) {
            cluster.helm().setOwing(true);
            store.runs().explain(epoch.runId(), words);
            if (epoch.beganAt().isPresent()) {
              new LateOutcome(loop, epoch.runId())
                  .record("epoch-ended", words, promiseKept, realised.orElse(List.of()));
            }
            cluster.sightings().deleteBefore(forgotten);
            store.epochs().deleteBefore(cluster.name(), forgotten);
          }
        });
  }

  private Optional<List<Saving>> realised(StoredEpoch epoch, long began) {
    Sight sight = new Lookout(cluster).look();
    new Chronicle(cluster).note(sight);
    Situation seen = Situation.of(cluster, sight);
    if (cluster.site().solarPeakKw() > 0 && seen.feeds().solar().isEmpty()) {
      return Optional.empty();
    }
    List<Deferral> deferrals = cluster.helm().deferrals(began);
    long first = deferrals.stream().mapToLong(Deferral::ownStart).reduce(began, Math::min);
    List<SeenJob> jobs = new ArrayList<>(cluster.sightings().open());
    jobs.addAll(cluster.sightings().endedSince(first, Integer.MAX_VALUE));
    List<Sightings.Level> levels = new ArrayList<>(cluster.sightings().levelsSince(first));
    seen.batteryKwh().ifPresent(kwh -> levels.add(new Sightings.Level(sight.now(), kwh)));
    Permits approved = approved(epoch);
    Reckoning.Accounts accounts =
        new Reckoning(seen.site(approved), began, sight.now(), jobs, deferrals, levels)
            .accounts(seen.feeds(), approved.has(Targets.BATTERY));
    return Optional.of(
        new Savings(seen.feeds(), cluster.green().currency())
            .between(accounts.atOnce(), accounts.real()));
  }

  /** From its plans, as the stored leave may have been taken away by now. */
  private Permits approved(StoredEpoch epoch) {
    return new Permits(
        loop.store().plans().ofRun(epoch.runId()).stream()
            .flatMap(plan -> loop.store().journal().of(plan.id()).stream())
            .filter(JournalEntry::wasApplied)
            .collect(
                toMap(
                    JournalEntry::target,
                    entry -> Controls.change(entry, Leave.class).after().permit())));
  }
}
