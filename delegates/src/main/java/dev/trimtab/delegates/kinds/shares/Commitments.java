package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.plan.Facts.Fact;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.shares.ShareCluster;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Controls;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a cluster holds, and what other projects have of it.
 *
 * @param pending in grants that are still open, or two could each seem to fit
 */
record Commitments(Resources capacity, Resources granted, Resources pending) {
  static Commitments beside(String namespace, String name, ShareCluster cluster, Store store) {
    return new Commitments(
        cluster.capacity(),
        sum(
            cluster.list().stream()
                .filter(other -> !other.namespace().equals(namespace))
                .flatMap(other -> other.quota().stream())),
        sum(
            store.journal().pending(name, Sharing.NAME).stream()
                .map(entry -> Controls.change(entry, Quota.class).after())
                .filter(other -> !other.namespace().equals(namespace))
                .map(Quota::amount)));
  }

  List<Fact> facts() {
    return List.of(
        new Fact("Capacity", List.of(Quota.inWords(capacity))),
        new Fact("Granted to other projects", List.of(Quota.inWords(granted))),
        new Fact("In other grants that wait", List.of(Quota.inWords(pending))));
  }

  /** Those of adding a quota. */
  List<Risk> risks(Resources quota) {
    Resources all = sum(Stream.of(granted, pending, quota));
    return Stream.of(
            risk("CPU", all.millicores(), capacity.millicores()),
            risk("Memory", all.memoryBytes(), capacity.memoryBytes()))
        .distinct()
        .toList();
  }

  private static Risk risk(String resource, long promised, long capacity) {
    boolean fits = promised <= capacity;
    return capacity == 0
        ? new Risk("Quotas that no node can serve", 1, Risk.Measure.COUNT, Risk.Level.HIGH)
        : new Risk(
            resource + (fits ? "" : " oversubscribed") + ": quotas against capacity",
            (double) promised / capacity,
            Risk.Measure.SHARE,
            fits ? Risk.Level.LOW : Risk.Level.HIGH);
  }

  private static Resources sum(Stream<Resources> amounts) {
    return amounts.reduce(Resources.NONE, Resources::plus);
  }
}
