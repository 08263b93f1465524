package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.stream.IntStream;

/** How far domains are above the emptiest one, beyond what the rule allows. */
final class SkewTerm implements RuleTerm {
  private final int[] service;
  private final Rule.Skew rule;
  private final int[] inDomain;
  private int excess;

  SkewTerm(Cluster cluster, Rule.Skew rule) {
    this.rule = rule;
    service = cluster.containers().service();
    inDomain = new int[rule.topology().domains()];
  }

  @Override
  public IntStream services() {
    return rule.counted().stream();
  }

  @Override
  public double step(int container, int host, int sign) {
    int domain = rule.topology().domainOf()[host];
    if (domain == Topology.NONE || !rule.counted().get(service[container])) {
      return 0;
    }
    inDomain[domain] += sign;
    int fewest = Integer.MAX_VALUE;
    for (int count : inDomain) {
      fewest = Math.min(fewest, count);
    }
    int before = excess;
    excess = 0;
    for (int count : inDomain) {
      excess += Math.max(0, count - fewest - rule.most());
    }
    return excess - before;
  }
}
