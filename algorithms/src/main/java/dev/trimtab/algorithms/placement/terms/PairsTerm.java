package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import java.util.Arrays;

/** See {@link Cost.Pairs}. */
final class PairsTerm implements Term {
  private final int[] app;
  private final int[] size;
  private final double weight;
  private final Census onHost;

  PairsTerm(Cluster cluster, Cost.Pairs cost) {
    app =
        Arrays.stream(cluster.containers().service())
            .map(s -> cluster.services().app()[s])
            .toArray();
    size = new int[cluster.services().appNames().size()];
    for (int own : app) {
      size[own]++;
    }
    weight = cost.weight();
    onHost = new Census(size.length, cluster.hosts().count());
  }

  @Override
  public double step(int container, int host, int sign) {
    return -sign * weight * onHost.step(app[container], host, sign);
  }

  @Override
  public double whenEmpty() {
    return weight * Arrays.stream(size).mapToDouble(all -> all * (all - 1.0) / 2).sum();
  }

  @Override
  public double mostGain(int container) {
    return weight * (size[app[container]] - 1);
  }
}
