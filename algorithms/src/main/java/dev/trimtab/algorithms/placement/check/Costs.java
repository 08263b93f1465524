package dev.trimtab.algorithms.placement.check;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The paper's two costs, and any {@link Cost} worked out afresh.
 *
 * @param communication the measured traffic that leaves a host or, where none is measured, the
 *     pairs of one application's containers that share no host
 */
public record Costs(double imbalance, double communication) {

  /** With the containers where the cluster has them. */
  public static Costs of(Cluster cluster) {
    int[] host = cluster.containers().host();
    return new Costs(
        imbalance(cluster, host),
        cluster.services().traffic().isEmpty() ? pairs(cluster, host) : traffic(cluster, host));
  }

  /** The weighted sum, with the containers on these hosts. */
  public static double total(Problem problem, int[] host) {
    return problem.costs().stream().mapToDouble(cost -> part(cost, problem.cluster(), host)).sum();
  }

  /** One cost times its weight. Moves are counted from where the cluster has the containers. */
  public static double part(Cost cost, Cluster cluster, int[] host) {
    int[] home = cluster.containers().host();
    if (cost instanceof Cost.Imbalance imbalance) {
      return imbalance.weight() * imbalance(cluster, host);
    } else if (cost instanceof Cost.Pairs pairs) {
      return pairs.weight() * pairs(cluster, host);
    } else if (cost instanceof Cost.Traffic traffic) {
      return traffic.weight() * traffic(cluster, host);
    } else if (cost instanceof Cost.MovePrice price) {
      return moved(home, host).mapToDouble(c -> price.price()[c]).sum();
    } else if (cost instanceof Cost.Distance distance) {
      return distance.weight()
          * moved(home, host).mapToDouble(c -> distance.between()[home[c]][host[c]]).sum();
    } else if (cost instanceof Cost.Disruption disruption) {
      int[] moves = new int[cluster.services().count()];
      moved(home, host).forEach(c -> moves[cluster.containers().service()[c]]++);
      return disruption.weight() * Arrays.stream(moves).max().orElse(0);
    } else if (cost instanceof Cost.Overload overload) {
      return overload(overload, used(cluster, host));
    }
    return stranding((Cost.Stranding) cost, cluster.hosts().capacity(), used(cluster, host));
  }

  /** By host and resource. */
  public static long[][] used(Cluster cluster, int[] host) {
    long[][] used = new long[cluster.hosts().count()][cluster.resources().size()];
    for (int container = 0; container < host.length; container++) {
      long[] demand = cluster.containers().demand()[container];
      for (int r = 0; r < demand.length && host[container] != NOWHERE; r++) {
        used[host[container]][r] += demand[r];
      }
    }
    return used;
  }

  private static IntStream moved(int[] home, int[] host) {
    return IntStream.range(0, host.length)
        .filter(c -> home[c] != NOWHERE && host[c] != NOWHERE && host[c] != home[c]);
  }

  private static double imbalance(Cluster cluster, int[] host) {
    long[][] used = used(cluster, host);
    return IntStream.range(0, cluster.resources().size())
        .filter(r -> cluster.resources().get(r).balanced())
        .mapToDouble(r -> imbalanceIn(r, cluster.hosts(), used))
        .sum();
  }

  private static double imbalanceIn(int r, Hosts hosts, long[][] used) {
    long[][] capacity = hosts.capacity();
    int[] open =
        IntStream.range(0, hosts.count())
            .filter(h -> !hosts.closed().get(h) && capacity[h][r] > 0)
            .toArray();
    double joint =
        Arrays.stream(open).mapToDouble(h -> used[h][r]).sum()
            / Arrays.stream(open).mapToDouble(h -> capacity[h][r]).sum();
    return Arrays.stream(open)
        .mapToDouble(h -> Math.pow((double) used[h][r] / capacity[h][r] - joint, 2))
        .average()
        .orElse(0);
  }

  private static double pairs(Cluster cluster, int[] host) {
    IntIntHashMap inApp = new IntIntHashMap();
    LongIntHashMap onHost = new LongIntHashMap();
    long apart = 0;
    for (int container = 0; container < host.length; container++) {
      int app = cluster.services().app()[cluster.containers().service()[container]];
      int beside =
          host[container] == NOWHERE ? 1 : onHost.addTo(Headcount.key(app, host[container]), 1);
      apart += inApp.addTo(app, 1) - beside;
    }
    return (double) apart;
  }

  private static double traffic(Cluster cluster, int[] host) {
    int[] replicas = cluster.replicas();
    IntIntHashMap[] onHost = new IntIntHashMap[replicas.length];
    Arrays.setAll(onHost, service -> new IntIntHashMap());
    for (int container = 0; container < host.length; container++) {
      if (host[container] != NOWHERE) {
        onHost[cluster.containers().service()[container]].addTo(host[container], 1);
      }
    }
    double remote = 0;
    for (Services.Flow flow : cluster.services().traffic()) {
      double local = 0;
      for (IntIntCursor here : onHost[flow.one()]) {
        local +=
            Math.min(
                (double) here.value / replicas[flow.one()],
                (double) onHost[flow.other()].get(here.key) / Math.max(1, replicas[flow.other()]));
      }
      remote += flow.one() == flow.other() ? 0 : flow.weight() * (1 - local);
    }
    return remote;
  }

  private static double overload(Cost.Overload cost, long[][] used) {
    double sum = 0;
    for (int host = 0; host < used.length; host++) {
      for (int r = 0; r < used[host].length; r++) {
        sum += cost.weight()[r] * (double) Math.max(0, used[host][r] - cost.safe()[host][r]);
      }
    }
    return sum;
  }

  private static double stranding(Cost.Stranding cost, long[][] capacity, long[][] used) {
    double sum = 0;
    for (int host = 0; host < used.length; host++) {
      long free = capacity[host][cost.resource()] - used[host][cost.resource()];
      long partnerFree = capacity[host][cost.partner()] - used[host][cost.partner()];
      sum += (double) Math.max(0, cost.ratio() * free - partnerFree);
    }
    return cost.weight() * sum;
  }
}
