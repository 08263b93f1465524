package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.List;
import java.util.stream.IntStream;

/** The containers on a host that one of their filters leaves out. */
final class EligibilityTerm implements RuleTerm {
  private final int[] service;
  private final List<List<Rule.Filter>> filters;

  EligibilityTerm(Cluster cluster, Rule.Eligibility rule) {
    service = cluster.containers().service();
    filters = rule.byService();
  }

  @Override
  public IntStream services() {
    return IntStream.range(0, filters.size()).filter(own -> !filters.get(own).isEmpty());
  }

  @Override
  public boolean isCrowding() {
    return true;
  }

  @Override
  public double step(int container, int host, int sign) {
    for (Rule.Filter filter : filters.get(service[container])) {
      if (!filter.allowed().get(host)) {
        return sign;
      }
    }
    return 0;
  }
}
