package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small clusters with every kind of rule. Rules are drawn blindly, so many start out broken. */
public final class RandomClusters {
  private final Random random;
  private final int hosts;
  private final int services;

  public RandomClusters(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    hosts = random.nextInt(2, 9);
    services = random.nextInt(2, 8);
  }

  /** With about this share of its containers not yet placed. */
  public Cluster cluster(double waiting) {
    int count = random.nextInt(1, 3 * hosts);
    int[] service = random.ints(count, 0, services).toArray();
    long[][] usual = amounts(services, 0, 6);
    long[][] demand = amounts(count, 0, 6);
    Arrays.setAll(demand, c -> random.nextInt(5) == 0 ? demand[c] : usual[service[c]]);
    int[] host = new int[count];
    Arrays.setAll(host, c -> random.nextDouble() < waiting ? NOWHERE : skewedHost());
    long[][] capacity = amounts(hosts, 8, 24);
    capacity[0][2] *= random.nextInt(2);
    return new Cluster(
        List.of(
            new Resource("cpu", "cores", 1, true),
            new Resource("memory", "", 1, true),
            new Resource("disk", "", 1, random.nextBoolean())),
        new Hosts(names("h", hosts), capacity, some(hosts, 0.1)),
        new Services(
            names("s", services), random.ints(services, 0, 3).toArray(), names("a", 3), flows()),
        new Containers(names("c", count), service, demand, host, some(count, 0.1)),
        rules());
  }

  /** One of each kind, with weights that let each matter. */
  public List<Cost> costs(Cluster cluster) {
    int[][] between = new int[hosts][];
    Arrays.setAll(
        between,
        from -> IntStream.range(0, hosts).map(to -> to == from ? 0 : random.nextInt(3)).toArray());
    return List.of(
        new Cost.Imbalance(random.nextDouble(100)),
        new Cost.Pairs(random.nextDouble()),
        new Cost.Traffic(random.nextDouble(5)),
        new Cost.MovePrice(random.doubles(cluster.containers().count()).toArray()),
        new Cost.Distance(between, random.nextDouble()),
        new Cost.Disruption(random.nextDouble()),
        new Cost.Overload(amounts(hosts, 2, 12), random.doubles(3).toArray()),
        new Cost.Stranding(0, 1, 2, random.nextDouble()));
  }

  public Rule transientUse() {
    return new Rule.Transient(some(3, 0.4));
  }

  public BitSet someHosts() {
    BitSet some = some(hosts, 0.1);
    some.set(skewedHost());
    return some;
  }

  public int below(int bound) {
    return random.nextInt(bound);
  }

  private List<Rule> rules() {
    List<Supplier<Rule>> kinds =
        List.of(
            () -> new Rule.Conflict(random.ints(services, 1, 3).toArray()),
            () -> new Rule.Eligibility(several(services, this::filters)),
            () -> new Rule.Interference(topology(), several(1 + below(4), this::limit)),
            () ->
                new Rule.Spread(
                    topology(),
                    random.ints(services, -1, 2).toArray(),
                    random.ints(2, 1, 5).toArray()),
            () -> new Rule.Skew(topology(), some(services, 0.4), 1 + below(2)),
            () -> new Rule.CoLocation(topology(), several(1 + below(3), this::need)));
    return several(below(5), () -> kinds.get(below(kinds.size())).get());
  }

  private List<Rule.Filter> filters() {
    return several(below(2), () -> new Rule.Filter("its selector", some(hosts, 0.7)));
  }

  private Rule.Limit limit() {
    return new Rule.Limit(below(services), below(services), below(2));
  }

  private Rule.Need need() {
    return new Rule.Need(below(services), random.ints(1 + below(2), 0, services).toArray());
  }

  private List<Services.Flow> flows() {
    return several(
        below(2) * below(6),
        () -> new Services.Flow(below(services), below(services), random.nextDouble()));
  }

  private Topology topology() {
    return random.nextBoolean()
        ? new Topology("host", names("h", hosts), IntStream.range(0, hosts).toArray())
        : Topology.numbered("zone", random.ints(hosts, -below(2), 3).toArray());
  }

  private int skewedHost() {
    return Math.min(below(hosts), below(hosts));
  }

  private long[][] amounts(int rows, int least, int bound) {
    return several(rows, () -> random.longs(3, least, bound).toArray()).toArray(long[][]::new);
  }

  private BitSet some(int count, double share) {
    return Sketch.bits(
        IntStream.range(0, count).filter(i -> random.nextDouble() < share).toArray());
  }

  private static <T> List<T> several(int count, Supplier<T> next) {
    return Stream.generate(next).limit(count).toList();
  }

  private static List<String> names(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(n -> prefix + n).toList();
  }
}
