package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.Arrays;
import java.util.List;

/** See {@link Cost.Traffic}. */
final class TrafficTerm implements Term {
  private final int[] service;
  private final int[][] partners;
  private final double[][] weights;
  private final double[] replicaShare;
  private final double total;
  private final Census onHost;

  TrafficTerm(Cluster cluster, Cost.Traffic cost) {
    service = cluster.containers().service();
    int[] replicas = cluster.replicas();
    replicaShare = Arrays.stream(replicas).mapToDouble(all -> 1.0 / Math.max(1, all)).toArray();
    List<Services.Flow> flows =
        cluster.services().traffic().stream().filter(flow -> flow.one() != flow.other()).toList();
    Lists flowsOf = new Lists(replicas.length);
    for (int flow = 0; flow < flows.size(); flow++) {
      flowsOf.add(flows.get(flow).one(), flow);
      flowsOf.add(flows.get(flow).other(), flow);
    }
    partners = flowsOf.toArrays();
    weights = new double[replicas.length][];
    for (int own = 0; own < replicas.length; own++) {
      weights[own] = new double[partners[own].length];
      for (int i = 0; i < partners[own].length; i++) {
        Services.Flow flow = flows.get(partners[own][i]);
        partners[own][i] = flow.one() == own ? flow.other() : flow.one();
        weights[own][i] = cost.weight() * flow.weight();
      }
    }
    total = cost.weight() * flows.stream().mapToDouble(Services.Flow::weight).sum();
    onHost = new Census(replicas.length, cluster.hosts().count());
  }

  @Override
  public double step(int container, int host, int sign) {
    int own = service[container];
    if (partners[own].length == 0) {
      return 0;
    }
    double without = onHost.step(own, host, sign) * replicaShare[own];
    double kept = 0;
    for (int i = 0; i < partners[own].length; i++) {
      int other = partners[own][i];
      double unmatched = onHost.count(other, host) * replicaShare[other] - without;
      if (unmatched > 0) {
        kept += weights[own][i] * Math.min(unmatched, replicaShare[own]);
      }
    }
    return -sign * kept;
  }

  @Override
  public double whenEmpty() {
    return total;
  }

  @Override
  public double mostGain(int container) {
    int own = service[container];
    return Arrays.stream(weights[own]).sum() * replicaShare[own];
  }
}
