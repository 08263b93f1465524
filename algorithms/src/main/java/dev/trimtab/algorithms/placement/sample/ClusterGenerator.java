package dev.trimtab.algorithms.placement.sample;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Makes a cluster of four kinds of host, with services of mixed shapes. The running containers were
 * put on hosts at random, so there is something to rebalance. The same seed gives the same cluster.
 */
public final class ClusterGenerator {
  private static final List<Resource> RESOURCES =
      List.of(
          new Resource("cpu", "cores", 1000, true),
          new Resource("memory", "GiB", 1024, true),
          new Resource("disk", "GiB", 1, true));

  private static final long[][] HOST_KINDS = {
    {32_000, 128 * 1024, 1_000},
    {48_000, 128 * 1024, 2_000},
    {64_000, 256 * 1024, 2_000},
    {96_000, 384 * 1024, 3_000}
  };

  /** The share of each resource that all containers ask for together. */
  private static final double LOAD = 0.5;

  /** With few containers to a host, the load is lower rather than the containers huge. */
  private static final double LARGEST_MEAN_SHARE = 0.1;

  private static final long[] ROUNDED_TO = {50, 64, 1};
  private static final int SERVICES_IN_APP = 4;
  private static final int MOST_REPLICAS = 400;

  private final Size size;
  private final Random random;
  private final List<String> serviceNames = new ArrayList<>();
  private final List<String> appNames = new ArrayList<>();
  private final IntArrayList appOf = new IntArrayList();
  private final IntArrayList serviceOf = new IntArrayList();
  private final List<String> containerNames = new ArrayList<>();

  private ClusterGenerator(Size size, long seed) {
    this.size = size;
    random = new Random(seed);
  }

  /** Its only rule is {@link Rule.Conflict#usual}. The waiting containers come last. */
  public static Cluster generate(Size size, long seed) {
    return new ClusterGenerator(size, seed).cluster();
  }

  private Cluster cluster() {
    Hosts hosts = hosts();
    for (int app = 0; app < size.apps(); app++) {
      addApp((size.running() + app) / size.apps());
    }
    addApp(size.waiting());
    long[][] demand = demands(hosts);
    Cluster cluster =
        new Cluster(
            RESOURCES,
            hosts,
            new Services(serviceNames, appOf.toArray(), appNames, List.of()),
            new Containers(
                containerNames, serviceOf.toArray(), demand, scatter(hosts, demand), new BitSet()),
            List.of());
    return cluster.plus(Rule.Conflict.usual(cluster));
  }

  private Hosts hosts() {
    long[][] capacity = new long[size.hosts()][];
    Arrays.setAll(capacity, host -> HOST_KINDS[random.nextInt(HOST_KINDS.length)].clone());
    List<String> names = IntStream.rangeClosed(1, size.hosts()).mapToObj(n -> "host-" + n).toList();
    return new Hosts(names, capacity, new BitSet());
  }

  private void addApp(int containers) {
    if (containers == 0) {
      return;
    }
    String app = "app-" + (appNames.size() + 1);
    int most =
        Math.min(MOST_REPLICAS, Math.min(size.hosts() / 2, 2 * containers / SERVICES_IN_APP));
    int left = containers;
    for (int number = 1; left > 0; number++) {
      int replicas = Math.min(left, 1 + random.nextInt(Math.max(1, most)));
      String service = app + "-service-" + number;
      for (int replica = 1; replica <= replicas; replica++) {
        serviceOf.add(serviceNames.size());
        containerNames.add(service + "-" + replica);
      }
      serviceNames.add(service);
      appOf.add(appNames.size());
      left -= replicas;
    }
    appNames.add(app);
  }

  /** A service's size varies fourfold, and each of its resources threefold around that. */
  private long[][] demands(Hosts hosts) {
    double[] bulk = random.doubles(serviceNames.size(), 0.5, 2).toArray();
    double meanShare = Math.min(LARGEST_MEAN_SHARE, LOAD * size.hosts() / serviceOf.size());
    long[][] demand = new long[serviceOf.size()][RESOURCES.size()];
    for (int r = 0; r < RESOURCES.size(); r++) {
      int resource = r;
      double[] shape = Arrays.stream(bulk).map(b -> b * random.nextDouble(0.5, 1.5)).toArray();
      double scale =
          meanShare
              * Arrays.stream(hosts.capacity()).mapToLong(has -> has[resource]).average().orElse(0)
              / Arrays.stream(serviceOf.toArray()).mapToDouble(s -> shape[s]).average().orElse(1);
      for (int container = 0; container < demand.length; container++) {
        long steps = Math.round(scale * shape[serviceOf.get(container)] / ROUNDED_TO[r]);
        demand[container][r] = Math.max(1, steps) * ROUNDED_TO[r];
      }
    }
    return demand;
  }

  /** A container that finds no room, as can happen among very few hosts, waits too. */
  private int[] scatter(Hosts hosts, long[][] demand) {
    long[][] free = Arrays.stream(hosts.capacity()).map(long[]::clone).toArray(long[][]::new);
    int[] lastService = new int[hosts.count()];
    Arrays.fill(lastService, -1);
    int[] host = new int[demand.length];
    Arrays.fill(host, NOWHERE);
    for (int container = 0; container < size.running(); container++) {
      long[] needs = demand[container];
      int first = random.nextInt(hosts.count());
      for (int tried = 0; tried < hosts.count() && host[container] == NOWHERE; tried++) {
        int next = (first + tried) % hosts.count();
        long[] room = free[next];
        if (lastService[next] != serviceOf.get(container)
            && IntStream.range(0, needs.length).allMatch(r -> needs[r] <= room[r])) {
          Arrays.setAll(room, r -> room[r] - needs[r]);
          lastService[next] = serviceOf.get(container);
          host[container] = next;
        }
      }
    }
    return host;
  }
}
