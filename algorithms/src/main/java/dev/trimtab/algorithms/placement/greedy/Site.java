package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.search.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A cluster that is being filled, measured as the methods measure it. */
final class Site {
  private final Cluster cluster;
  private final Layout layout;
  private final Map<Integer, List<Rule.Need>> needsOf = new HashMap<>();
  private final BitSet needed = new BitSet();
  private final BitSet skewed = new BitSet();
  private final int[] host;
  private final int[] held;
  private final LongIntHashMap peers = new LongIntHashMap();

  /** By resource: 1 over the largest host's capacity, or 0 if the resource is not balanced. */
  private final double[] scale;

  private final int cpu;
  private final int memory;

  Site(Cluster cluster) {
    this.cluster = cluster;
    host = cluster.containers().host().clone();
    layout = Layout.of(forArrivals());
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.Skew skew) {
        skewed.or(skew.counted());
      } else if (rule instanceof Rule.CoLocation coLocation) {
        coLocation.needs().forEach(this::note);
      }
    }
    held = new int[cluster.hosts().count()];
    scale = new double[cluster.resources().size()];
    Arrays.setAll(scale, this::scaleOf);
    List<String> names = cluster.resources().stream().map(Resource::name).toList();
    cpu = Math.max(0, names.indexOf("cpu"));
    memory = names.contains("memory") ? names.indexOf("memory") : cpu;
    BitSet arriving = new BitSet();
    waiting().forEach(container -> arriving.set(app(container)));
    for (int container = 0; container < host.length; container++) {
      if (host[container] != NOWHERE) {
        held[host[container]]++;
        if (arriving.get(app(container))) {
          peers.addTo(key(container, host[container]), 1);
        }
      }
    }
  }

  Cluster cluster() {
    return cluster;
  }

  int hosts() {
    return held.length;
  }

  /** By container. */
  int[] placed() {
    return host;
  }

  IntStream waiting() {
    return IntStream.range(0, host.length)
        .filter(c -> host[c] == NOWHERE && !cluster.containers().pinned().get(c));
  }

  boolean admits(int container, int target) {
    return layout.admits(container, target);
  }

  void place(int container, int target) {
    layout.arrive(container, target);
    host[container] = target;
    held[target]++;
    peers.addTo(key(container, target), 1);
  }

  /** Whether a skew rule counts the container. */
  boolean isSkewed(int container) {
    return skewed.get(service(container));
  }

  /** What the container must run beside. */
  List<Rule.Need> needs(int container) {
    return needsOf.getOrDefault(service(container), List.of());
  }

  /** False if taking the container off its host could break a rule. */
  boolean mayLift(int container) {
    return !isSkewed(container) && !needed.get(service(container));
  }

  /** Takes a placement back. */
  void lift(int container) {
    layout.leave(container, host[container]);
    held[host[container]]--;
    peers.addTo(key(container, host[container]), -1);
    host[container] = NOWHERE;
  }

  int cpu() {
    return cpu;
  }

  int memory() {
    return memory;
  }

  int service(int container) {
    return cluster.containers().service()[container];
  }

  long[] demand(int container) {
    return cluster.containers().demand()[container];
  }

  /** Whether every host treats the two alike. */
  boolean alike(int one, int other) {
    return service(one) == service(other) && Arrays.equals(demand(one), demand(other));
  }

  int held(int target) {
    return held[target];
  }

  /** The containers on the host that are of a waiting container's application. */
  int peers(int container, int target) {
    return peers.get(key(container, target));
  }

  long free(int target, int resource) {
    return cluster.hosts().capacity()[target][resource] - layout.used(target)[resource];
  }

  /** The paper's equation 7. */
  double dominantDemand(int container) {
    double largest = 0;
    for (int r = 0; r < scale.length; r++) {
      largest = Math.max(largest, scale[r] * (double) demand(container)[r]);
    }
    return largest;
  }

  double summedDemand(int container) {
    double sum = 0;
    for (int r = 0; r < scale.length; r++) {
      sum += scale[r] * (double) demand(container)[r];
    }
    return sum;
  }

  /** The paper's equation 8, with equal weights. */
  double freeRoom(int target) {
    double sum = 0;
    for (int r = 0; r < scale.length; r++) {
      sum += scale[r] * (double) free(target, r);
    }
    return sum;
  }

  /** The dot product of demand and free room. */
  double alignment(int container, int target) {
    double sum = 0;
    for (int r = 0; r < scale.length; r++) {
      sum += scale[r] * (double) demand(container)[r] * scale[r] * (double) free(target, r);
    }
    return sum;
  }

  /** Counting the replicas of services that have none waiting would take most of the set-up. */
  private Cluster forArrivals() {
    BitSet arriving = new BitSet();
    waiting().forEach(container -> arriving.set(service(container)));
    List<Rule> rules = new ArrayList<>(cluster.rules());
    rules.replaceAll(rule -> rule instanceof Rule.Conflict all ? only(arriving, all) : rule);
    return new Cluster(
        cluster.resources(), cluster.hosts(), cluster.services(), cluster.containers(), rules);
  }

  private static Rule only(BitSet services, Rule.Conflict rule) {
    int[] most = new int[rule.most().length];
    Arrays.setAll(most, own -> services.get(own) ? rule.most()[own] : Integer.MAX_VALUE);
    return new Rule.Conflict(most);
  }

  private void note(Rule.Need need) {
    needsOf.computeIfAbsent(need.service(), service -> new ArrayList<>()).add(need);
    Arrays.stream(need.anyOf()).forEach(needed::set);
  }

  private double scaleOf(int resource) {
    long largest =
        Arrays.stream(cluster.hosts().capacity()).mapToLong(has -> has[resource]).max().orElse(0);
    return largest > 0 && cluster.resources().get(resource).balanced() ? 1.0 / largest : 0;
  }

  private int app(int container) {
    return cluster.services().app()[service(container)];
  }

  private long key(int container, int target) {
    return (long) app(container) * hosts() + target;
  }
}
