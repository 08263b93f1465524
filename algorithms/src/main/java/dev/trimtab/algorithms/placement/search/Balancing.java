package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Problem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Weighs imbalance, communication and moves against each other, and searches. */
public final class Balancing {
  private Balancing() {}

  /** Better hosts for the containers that the cluster has nowhere and the start has placed. */
  public static int[] placement(Cluster cluster, int[] start, Effort effort) {
    BitSet running = new BitSet();
    for (int container = 0; container < start.length; container++) {
      running.set(container, cluster.containers().host()[container] != NOWHERE);
    }
    Cluster fixed = cluster.with(cluster.containers().pinning(running));
    return Search.run(new Problem(fixed, List.of(new Cost.Imbalance(1))), start, effort);
  }

  /** Where the containers should be, with at most so many on another host than now. */
  public static int[] target(Cluster cluster, int maxMoves, Effort effort) {
    return Search.run(
        new Problem(cluster, objective(cluster), maxMoves), cluster.containers().host(), effort);
  }

  /** What rebalancing lowers. A plan is a net gain if the sum of these falls. */
  public static List<Cost> objective(Cluster cluster) {
    double[] price = new double[cluster.containers().count()];
    Arrays.fill(price, 1e-4 / cluster.hosts().count());
    return List.of(new Cost.Imbalance(1), new Cost.MovePrice(price));
  }
}
