package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Weighs imbalance, communication and moves against each other, and searches. Rebalancing's weights
 * depend on what a cluster holds, not on where, so a second search judges the first one's result as
 * it did.
 */
public final class Balancing {
  // The unit of all weights is the imbalance of one host that is off by one typical container.
  private static final double MOVE = 0.5;

  /** One container's even share of the measured traffic. */
  private static final double TRAFFIC = 10;

  /** Having as much of its application beside it as a container can expect. */
  private static final double COMPANY = 2;

  /** At twice this, an application would pile onto one host until it is full. */
  private static final double MOST_FOR_A_PAIR = 1;

  /**
   * No container counts as a smaller share of a host, or hosts would be evened out to no purpose.
   */
  private static final double LEAST_SHARE = 0.02;

  /** Of communication's usual weight, so that it counts even where the hosts start out even. */
  private static final double LEAST_OF_USUAL = 0.05;

  private Balancing() {}

  /** Better hosts for the containers that the cluster has nowhere and the start has placed. */
  public static int[] placement(Cluster cluster, int[] start, Effort effort) {
    BitSet running = new BitSet();
    for (int container = 0; container < start.length; container++) {
      running.set(container, cluster.containers().host()[container] != NOWHERE);
    }
    Cluster fixed = cluster.with(cluster.containers().pinning(running));
    double weight =
        Math.max(
            LEAST_OF_USUAL * communicationWeight(cluster),
            Math.min(communicationWeight(cluster), percentForPercent(cluster, start)));
    return Search.run(new Problem(fixed, costs(cluster, weight)), start, effort);
  }

  /** Where the containers should be, with at most so many on another host than now. */
  public static int[] target(Cluster cluster, int maxMoves, Effort effort) {
    return Search.run(
        new Problem(cluster, objective(cluster), maxMoves), cluster.containers().host(), effort);
  }

  /** What rebalancing lowers. A plan is a net gain if the sum of these falls. */
  public static List<Cost> objective(Cluster cluster) {
    double[] price = new double[cluster.containers().count()];
    Arrays.fill(price, MOVE);
    return Stream.concat(
            costs(cluster, communicationWeight(cluster)).stream(),
            Stream.of(new Cost.MovePrice(price)))
        .toList();
  }

  private static List<Cost> costs(Cluster cluster, double communication) {
    Cost imbalance = new Cost.Imbalance(imbalanceWeight(cluster));
    if (!cluster.services().traffic().isEmpty()) {
      return List.of(imbalance, new Cost.Traffic(communication));
    }
    return canPairUp(cluster)
        ? List.of(imbalance, new Cost.Pairs(communication))
        : List.of(imbalance);
  }

  private static double imbalanceWeight(Cluster cluster) {
    return cluster.hosts().count() / squaredShare(cluster);
  }

  private static double communicationWeight(Cluster cluster) {
    double traffic = cluster.services().traffic().stream().mapToDouble(Services.Flow::weight).sum();
    return traffic > 0
        ? TRAFFIC * cluster.containers().count() / traffic
        : Math.min(MOST_FOR_A_PAIR, COMPANY / company(cluster));
  }

  /**
   * The weight at which a percent more communication within hosts is worth a percent of the start's
   * imbalance. A higher one would spoil an even start for little.
   */
  private static double percentForPercent(Cluster cluster, int[] start) {
    int[] nowhere = IntStream.generate(() -> NOWHERE).limit(start.length).toArray();
    Costs first = Costs.of(cluster.arranged(start));
    double local = Costs.of(cluster.arranged(nowhere)).communication() - first.communication();
    return local > 0
        ? imbalanceWeight(cluster) * first.imbalance() / local
        : Double.POSITIVE_INFINITY;
  }

  /** The mean container's peers in its application, but no more than a host holds on average. */
  private static double company(Cluster cluster) {
    int[] size = new int[cluster.services().appNames().size()];
    double pairs = 0;
    for (int service : cluster.containers().service()) {
      pairs += size[cluster.services().app()[service]]++;
    }
    double containers = Math.max(1, cluster.containers().count());
    return Math.min(2 * pairs / containers, containers / cluster.hosts().count());
  }

  /** The mean container's squared share of the mean host, summed over the balanced resources. */
  private static double squaredShare(Cluster cluster) {
    double sum = 0;
    for (int r = 0; r < cluster.resources().size(); r++) {
      int resource = r;
      double host =
          Arrays.stream(cluster.hosts().capacity())
              .mapToDouble(has -> has[resource])
              .filter(has -> has > 0)
              .average()
              .orElse(0);
      if (host > 0 && cluster.resources().get(r).balanced()) {
        sum +=
            Arrays.stream(cluster.containers().demand())
                .mapToDouble(needs -> needs[resource] / host)
                .map(share -> share * share)
                .average()
                .orElse(0);
      }
    }
    return Math.max(sum, LEAST_SHARE * LEAST_SHARE);
  }

  /** False where each application is one service whose replicas must stay apart. */
  private static boolean canPairUp(Cluster cluster) {
    int[] app = cluster.services().app();
    return Arrays.stream(app).distinct().count() < app.length
        || cluster.rules().stream()
            .noneMatch(
                rule ->
                    rule instanceof Rule.Conflict conflict
                        && Arrays.stream(conflict.most()).allMatch(most -> most <= 1));
  }
}
