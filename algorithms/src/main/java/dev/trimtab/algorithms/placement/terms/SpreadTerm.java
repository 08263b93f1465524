package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.stream.IntStream;

/** The domains that groups lack, and that their waiting containers cannot make up. */
final class SpreadTerm implements RuleTerm {
  private final int[] service;
  private final int[] domainOf;
  private final int[] groupOf;
  private final int[] least;
  private final int[] covered;
  private final int[] waiting;
  private final Census inDomain;
  private final int whenEmpty;

  SpreadTerm(Cluster cluster, Rule.Spread rule) {
    service = cluster.containers().service();
    domainOf = rule.topology().domainOf();
    groupOf = rule.groupOf();
    least = rule.least();
    covered = new int[least.length];
    waiting = new int[least.length];
    for (int own : service) {
      if (groupOf[own] >= 0) {
        waiting[groupOf[own]]++;
      }
    }
    inDomain = new Census(least.length, rule.topology().domains());
    whenEmpty = IntStream.range(0, least.length).map(this::lack).sum();
  }

  @Override
  public IntStream services() {
    return IntStream.range(0, groupOf.length)
        .filter(own -> groupOf[own] >= 0 && least[groupOf[own]] > 0);
  }

  @Override
  public double step(int container, int host, int sign) {
    int group = groupOf[service[container]];
    if (group < 0 || least[group] == 0) {
      return 0;
    }
    int before = lack(group);
    waiting[group] -= sign;
    if (domainOf[host] != Topology.NONE && inDomain.step(group, domainOf[host], sign) == 0) {
      covered[group] += sign;
    }
    return lack(group) - before;
  }

  @Override
  public double whenEmpty() {
    return whenEmpty;
  }

  /** Fewer than none wait while a container holds two places. */
  private int lack(int group) {
    return Math.max(0, least[group] - covered[group] - Math.max(0, waiting[group]));
  }
}
