package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.stream.IntStream;

/** The replicas beyond the most that a host takes. */
final class ConflictTerm implements RuleTerm {
  private final int[] service;
  private final int[] most;
  private final int[] replicas;
  private final Census onHost;

  ConflictTerm(Cluster cluster, Rule.Conflict rule) {
    service = cluster.containers().service();
    most = rule.most();
    replicas = cluster.replicas();
    onHost = new Census(most.length, cluster.hosts().count());
  }

  @Override
  public IntStream services() {
    return IntStream.range(0, most.length).filter(this::concerns);
  }

  @Override
  public boolean isCrowding() {
    return true;
  }

  @Override
  public double step(int container, int host, int sign) {
    int own = service[container];
    if (!concerns(own)) {
      return 0;
    }
    return onHost.step(own, host, sign) >= most[own] ? sign : 0;
  }

  private boolean concerns(int own) {
    return replicas[own] > most[own];
  }
}
