package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Suspects;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Controls;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the journal knows of a cluster's VMs that come and go, in all its plans. */
record Traffic(Store store, String cluster) {
  /** In the order in which they began. */
  private static final Comparator<JournalEntry> BY_START =
      Comparator.<JournalEntry, Instant>comparing(entry -> entry.startedAt().orElseThrow())
          .thenComparingInt(JournalEntry::number);

  /** By host, a sentence on the plan that is still moving VMs off it. */
  Map<String, String> beingRelieved(Instant wallTime) {
    Map<String, String> busy = new TreeMap<>();
    for (Plan plan : store.plans().open()) {
      if (plan.cluster().equals(cluster)
          && plan.kind().equals(Migrating.NAME)
          && plan.state() != PlanState.PROPOSED) {
        List<JournalEntry> entries = store.journal().of(plan.id());
        boolean goesOn =
            !plan.hasExpiredAt(wallTime)
                && entries.stream().noneMatch(JournalEntry::couldNotBeUndone);
        String why = "Plan " + plan.id() + " is still moving VMs off the host.";
        entries.stream()
            .filter(
                entry ->
                    entry.state() == ActionState.APPLYING
                        || (goesOn && entry.state() == ActionState.PENDING))
            .forEach(entry -> busy.put(change(entry).before().host(), why));
      }
    }
    return busy;
  }

  /** By target, a sentence on the plan that has locked it. */
  Map<String, String> locked() {
    Map<String, String> locked = new HashMap<>();
    store
        .locks()
        .holders(cluster)
        .forEach((target, plan) -> locked.put(target, "Plan " + plan + " is changing it."));
    return locked;
  }

  /** By VM id, the host that each is heading for, or has reached since a cluster time. */
  Map<String, String> headings(Instant since) {
    Map<String, String> hosts = new HashMap<>();
    Stream.concat(
            migrationsSince(since).stream(),
            store.journal().underWay(cluster).stream().filter(this::isMigration))
        .forEach(
            entry -> {
              Change<Berth> change = change(entry);
              boolean back =
                  entry.hasAccepted(JournalEntry.Call.UNDO) || entry.state() == ActionState.UNDONE;
              Berth end = back ? change.before() : change.after();
              end.vmId().ifPresent(id -> hosts.put(id, end.host()));
            });
    return hosts;
  }

  Suspects suspects(Instant wallTime) {
    return Suspects.in(
        store.journal(),
        cluster,
        Migrating.NAME,
        entry -> Trips.isOne(change(entry)),
        host -> host,
        wallTime);
  }

  boolean anyCreatedSince(Instant since) {
    return !store.journal().changedSince(cluster, Creating.NAME, since).isEmpty();
  }

  /** A change that is being watched, then those that left the same host after it. */
  List<JournalEntry> departuresFrom(Applied<Berth> applied) {
    Change<Berth> own = applied.change();
    return migrationsSince(applied.since()).stream()
        .filter(entry -> change(entry).before().host().equals(own.before().host()))
        .sorted(BY_START)
        .dropWhile(entry -> !change(entry).equals(own))
        .toList();
  }

  private List<JournalEntry> migrationsSince(Instant since) {
    return store.journal().changedSince(cluster, Migrating.NAME, since);
  }

  private boolean isMigration(JournalEntry entry) {
    return store.plans().find(entry.planId()).orElseThrow().kind().equals(Migrating.NAME);
  }

  private static Change<Berth> change(JournalEntry entry) {
    return Controls.change(entry, Berth.class);
  }
}
