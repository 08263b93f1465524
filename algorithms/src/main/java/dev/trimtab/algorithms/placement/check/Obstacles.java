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
  private final List<Rule.Eligibility> eligibility;
  private final long[][] used;
  private final Map<Alike, String> known = new HashMap<>();
  private final Map<Shape, Sifted> sifted = new HashMap<>();

  /** What all containers with the same reason share. */
  private record Alike(int service, Shape shape) {}

  /** All that access and capacity depend on. Many services have the same. */
  private record Shape(List<Rule.Filter> filters, int home, List<Long> demand) {}

  /** The hosts that access and capacity leave, and why the others are out. */
  private record Sifted(BitSet left, List<String> clauses) {}

  public Obstacles(Cluster cluster) {
    this.cluster = cluster;
    roster = new Roster(cluster);
    // Access and capacity are worded here, for all hosts together.
    audits =
        Audit.allOf(cluster).stream()
            .filter(audit -> !(audit instanceof AccessAudit || audit instanceof CapacityAudit))
            .toList();
    eligibility = new AccessAudit(roster).rules();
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
    int service = all.service()[container];
    var shape =
        new Shape(
            eligibility.stream().flatMap(rule -> rule.byService().get(service).stream()).toList(),
            all.host()[container],
            Arrays.stream(all.demand()[container]).boxed().toList());
    return known.computeIfAbsent(new Alike(service, shape), alike -> sentence(container, shape));
  }

  private String sentence(int container, Shape shape) {
    int home = shape.home();
    if (cluster.hosts().count() == (home == NOWHERE ? 0 : 1)) {
      return "The cluster has no " + (home == NOWHERE ? "host." : "other host.");
    }
    Sifted first = sifted.computeIfAbsent(shape, this::sift);
    BitSet left = (BitSet) first.left().clone();
    List<String> clauses = new ArrayList<>(first.clauses());
    rules(container, left, clauses);
    if (!left.isEmpty()) {
      clauses.add(hosts(left.cardinality(), "is", "are") + " over capacity already");
    }
    String opening = home == NOWHERE ? "No host can take it: " : "No other host can take it: ";
    return opening + String.join("; ", clauses) + ".";
  }

  private Sifted sift(Shape shape) {
    BitSet left = new BitSet();
    left.set(0, cluster.hosts().count());
    if (shape.home() != NOWHERE) {
      left.clear(shape.home());
    }
    List<String> clauses = new ArrayList<>();
    access(shape.filters(), left, clauses);
    room(shape.demand().stream().mapToLong(Long::longValue).toArray(), left, clauses);
    return new Sifted(left, clauses);
  }

  private void access(List<Rule.Filter> filters, BitSet left, List<String> clauses) {
    int closed = take(left, cluster.hosts().closed()::get).cardinality();
    if (closed > 0) {
      clauses.add(hosts(closed, "is", "are") + " closed");
    }
    for (Rule.Filter filter : filters) {
      int barred = take(left, host -> !filter.allowed().get(host)).cardinality();
      if (barred > 0) {
        clauses.add(hosts(barred, "is", "are") + " ruled out by " + filter.name());
      }
    }
  }

  private void room(long[] demand, BitSet left, List<String> clauses) {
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
        var amounts = Shortfall.of(cluster.resources().get(r), demand[r], free.applyAsLong(best));
        clauses.add(
            "%s too little %s (it needs %s, and the most free is %s, on %s)"
                .formatted(
                    hosts(full.cardinality(), "has", "have"),
                    cluster.resources().get(r).name(),
                    amounts.needed(),
                    amounts.there(),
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
