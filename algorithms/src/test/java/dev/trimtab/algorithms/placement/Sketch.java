package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.placement.model.Topology;
import dev.trimtab.algorithms.placement.search.Effort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A small cluster, written out. Hosts are h0, h1 and so on, and containers are numbered as they are
 * added. A service's first letter is its application.
 */
public final class Sketch {
  public static final Effort STEPS = new Effort.Steps(2_000, 1);

  private final List<long[]> capacity = new ArrayList<>();
  private final List<String> services = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<long[]> demand = new ArrayList<>();
  private final IntArrayList service = new IntArrayList();
  private final IntArrayList host = new IntArrayList();

  public Sketch hosts(int count, long cores, long gibibytes) {
    for (int i = 0; i < count; i++) {
      capacity.add(new long[] {cores * 1000, gibibytes});
    }
    return this;
  }

  /** One replica on each of the hosts. */
  public Sketch run(String name, double cores, long gibibytes, int... hosts) {
    if (!services.contains(name)) {
      services.add(name);
    }
    for (int each : hosts) {
      names.add(name + "-" + names.size());
      service.add(services.indexOf(name));
      demand.add(new long[] {Math.round(cores * 1000), gibibytes});
      host.add(each);
    }
    return this;
  }

  public Sketch waiting(String name, double cores, long gibibytes, int replicas) {
    return run(name, cores, gibibytes, IntStream.range(0, replicas).map(i -> NOWHERE).toArray());
  }

  public Cluster cluster(Rule... rules) {
    List<String> apps = services.stream().map(name -> name.substring(0, 1)).distinct().toList();
    int[] app = services.stream().mapToInt(name -> apps.indexOf(name.substring(0, 1))).toArray();
    return new Cluster(
        List.of(new Resource("cpu", "cores", 1000, true), new Resource("memory", "GiB", 1, true)),
        new Hosts(
            IntStream.range(0, capacity.size()).mapToObj(n -> "h" + n).toList(),
            capacity.toArray(long[][]::new),
            new BitSet()),
        new Services(services, app, apps, List.of()),
        new Containers(
            names, service.toArray(), demand.toArray(long[][]::new), host.toArray(), new BitSet()),
        List.of(rules));
  }

  /** Whether the host already holds more of some resource than it has. */
  public static boolean isOverfilled(Cluster cluster, int host) {
    long[] used = Costs.used(cluster, cluster.containers().host())[host];
    return IntStream.range(0, used.length)
        .anyMatch(r -> used[r] > cluster.hosts().capacity()[host][r]);
  }

  public static Topology zones(int... zoneOf) {
    return Topology.numbered("zone", zoneOf);
  }

  public static BitSet bits(int... set) {
    BitSet bits = new BitSet();
    Arrays.stream(set).forEach(bits::set);
    return bits;
  }

  public static int[] ints(int... values) {
    return values;
  }
}
