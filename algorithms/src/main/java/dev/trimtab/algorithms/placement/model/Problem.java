package dev.trimtab.algorithms.placement.model;

import java.util.List;

/**
 * What a search is asked.
 *
 * @param maxMoves how many containers may end on another host than the cluster has them on
 */
public record Problem(Cluster cluster, List<Cost> costs, int maxMoves) {
  public Problem(Cluster cluster, List<Cost> costs) {
    this(cluster, costs, Integer.MAX_VALUE);
  }
}
