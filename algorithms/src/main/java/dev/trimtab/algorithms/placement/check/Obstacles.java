package dev.trimtab.algorithms.placement.check;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/** Says why no host takes a container. */
public final class Obstacles {
  private final Cluster cluster;
  private final Roster roster;
  private final List<Audit> audits;
  private final long[][] used;
  private final Map<Alike, String> known = new HashMap<>();

  /** What all containers with the same reason share. */
  private record Alike(int service, int host, List<Long> demand) {}

  public Obstacles(Cluster cluster) {
    this.cluster = cluster;
    roster = new Roster(cluster);
    // Access and capacity are worded here, for all hosts together.
    audits =
        Audit.allOf(cluster).stream()
            .filter(audit -> !(audit instanceof AccessAudit || audit instanceof CapacityAudit))
            .toList();
    used = Costs.used(cluster, cluster.containers().host());
  }

  /**
   * Such as "No host can take it: 1 host is closed; 4 hosts have too little cpu (it needs 8 cores,
   * and the most free is 3.5 cores, on h2)." Each host is counted under the first rule that it
   * fails.
   */
  public String of(int container) {
    Containers all = cluster.containers();
    if (all.pinned().get(container)) {
      return "It is pinned, so Trimtab may not choose its host.";
    }
    List<Long> demand = Arrays.stream(all.demand()[container]).boxed().toList();
    return known.computeIfAbsent(
        new Alike(all.service()[container], all.host()[container], demand),
        alike -> sentence(container));
  }

  private String sentence(int container) {
    BitSet left = new BitSet();
    left.set(0, cluster.hosts().count());
    int home = cluster.containers().host()[container];
    if (home != NOWHERE) {
      left.clear(home);
    }
    if (left.isEmpty()) {
      return "The cluster has no " + (home == NOWHERE ? "host." : "other host.");
    }
    List<String> clauses = new ArrayList<>();
    access(container, left, clauses);
    room(container, left, clauses);
    rules(container, left, clauses);
    if (!left.isEmpty()) {
      clauses.add(hosts(left.cardinality(), "is", "are") + " over capacity already");
    }
    String opening = home == NOWHERE ? "No host can take it: " : "No other host can take it: ";
    return opening + String.join("; ", clauses) + ".";
  }

  private void access(int container, BitSet left, List<String> clauses) {
    int closed = take(left, cluster.hosts().closed()::get).cardinality();
    if (closed > 0) {
      clauses.add(hosts(closed, "is", "are") + " closed");
    }
    for (Rule.Eligibility rule : new AccessAudit(roster).rules()) {
      for (Rule.Filter filter : rule.byService().get(roster.service(container))) {
        int barred = take(left, host -> !filter.allowed().get(host)).cardinality();
        if (barred > 0) {
          clauses.add(hosts(barred, "is", "are") + " ruled out by " + filter.name());
        }
      }
    }
  }

  private void room(int container, BitSet left, List<String> clauses) {
    long[] demand = cluster.containers().demand()[container];
    for (int r = 0; r < demand.length; r++) {
      int resource = r;
      IntToLongFunction free =
          host -> Math.max(0, cluster.hosts().capacity()[host][resource] - used[host][resource]);
      BitSet full = take(left, host -> free.applyAsLong(host) < demand[resource]);
      if (!full.isEmpty()) {
        int best =
            full.stream()
                .reduce((one, next) -> free.applyAsLong(next) > free.applyAsLong(one) ? next : one)
                .orElseThrow();
        clauses.add(
            "%s too little %s (it needs %s, and the most free is %s, on %s)"
                .formatted(
                    hosts(full.cardinality(), "has", "have"),
                    cluster.resources().get(r).name(),
                    roster.amount(r, demand[r]),
                    roster.amount(r, free.applyAsLong(best)),
                    roster.hostName(best)));
      }
    }
  }

  private void rules(int container, BitSet left, List<String> clauses) {
    int home = cluster.containers().host()[container];
    for (Audit audit : audits) {
      if (!audit.concerns(roster.service(container))) {
        continue;
      }
      List<Finding> findings = new ArrayList<>();
      IntPredicate breaks =
          host -> {
            int before = findings.size();
            Move move = new Move(1, container, home, host);
            audit.inspect(new Step(List.of(move), home != NOWHERE), findings);
            return findings.size() > before;
          };
      int barred = take(left, breaks).cardinality();
      if (barred > 0) {
        Breach first = findings.get(0).worded();
        clauses.add(
            "%s ruled out by the %s rule (%s)"
                .formatted(hosts(barred, "is", "are"), first.rule(), first.detail()));
      }
    }
  }

  /** Removes the hosts that fail, and returns them. */
  private static BitSet take(BitSet hosts, IntPredicate fails) {
    BitSet failed = new BitSet();
    hosts.stream().filter(fails).forEach(failed::set);
    hosts.andNot(failed);
    return failed;
  }

  private static String hosts(int count, String singular, String plural) {
    return Roster.counted(count, "host") + " " + (count == 1 ? singular : plural);
  }
}
