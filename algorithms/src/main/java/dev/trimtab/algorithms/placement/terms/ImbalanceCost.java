package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import java.util.Arrays;
import java.util.stream.IntStream;

/** See {@link Cost.Imbalance}. Moves between open hosts leave their joint share as it is. */
final class ImbalanceCost implements LoadCost {
  private final double[][] sharePerGrain;
  private final double[][] evenShare;
  private final int resources;

  /**
   * Both tables are scaled by the root of the weight, so that a host's cost is a sum of squares.
   */
  ImbalanceCost(Cluster cluster, Cost.Imbalance cost, long[][] used) {
    long[][] capacity = cluster.hosts().capacity();
    resources = cluster.resources().size();
    sharePerGrain = new double[capacity.length][resources];
    evenShare = new double[capacity.length][resources];
    for (int r = 0; r < resources; r++) {
      int resource = r;
      int[] hosts =
          IntStream.range(0, capacity.length)
              .filter(host -> cluster.resources().get(resource).balanced())
              .filter(host -> !cluster.hosts().closed().get(host) && capacity[host][resource] > 0)
              .toArray();
      double joint = total(used, hosts, r) / total(capacity, hosts, r);
      double scale = Math.sqrt(cost.weight() / hosts.length);
      for (int host : hosts) {
        sharePerGrain[host][r] = scale / capacity[host][r];
        evenShare[host][r] = scale * joint;
      }
    }
  }

  @Override
  public double at(int host, long[] used) {
    double[] perGrain = sharePerGrain[host];
    double[] even = evenShare[host];
    double sum = 0;
    for (int r = 0; r < resources; r++) {
      double gap = used[r] * perGrain[r] - even[r];
      sum += gap * gap;
    }
    return sum;
  }

  private static double total(long[][] amounts, int[] hosts, int resource) {
    return Arrays.stream(hosts).mapToDouble(host -> amounts[host][resource]).sum();
  }
}
