package dev.trimtab.algorithms.placement.terms;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.List;
import java.util.stream.IntStream;

/** For each container, the needs of its service that its domain does not meet. */
final class CoLocationTerm implements RuleTerm {
  private final int[] service;
  private final int[] domainOf;
  private final List<Rule.Need> needs;
  private final int[][] needsOf;
  private final int[][] metBy;
  private final Census inDomain;

  CoLocationTerm(Cluster cluster, Rule.CoLocation rule) {
    service = cluster.containers().service();
    domainOf = rule.topology().domainOf();
    needs = rule.needs();
    Lists own = new Lists(cluster.services().count());
    Lists met = new Lists(cluster.services().count());
    for (int need = 0; need < needs.size(); need++) {
      own.add(needs.get(need).service(), need);
      for (int other : IntStream.of(needs.get(need).anyOf()).distinct().toArray()) {
        met.add(other, need);
      }
    }
    needsOf = own.toArrays();
    metBy = met.toArrays();
    inDomain = new Census(needsOf.length, rule.topology().domains());
  }

  @Override
  public IntStream services() {
    return IntStream.range(0, needsOf.length).filter(this::concerns);
  }

  @Override
  public double step(int container, int host, int sign) {
    int own = service[container];
    int domain = domainOf[host];
    if (domain == Topology.NONE || !concerns(own)) {
      return 0;
    }
    boolean alone = inDomain.step(own, domain, sign) == 0;
    return sign * (unmet(own, domain) - (alone ? dependants(own, domain) : 0));
  }

  @Override
  public boolean worsens(int container, int host, int sign) {
    int own = service[container];
    int domain = domainOf[host];
    if (domain == Topology.NONE) {
      return false;
    }
    return sign > 0
        ? unmet(own, domain) > 0
        : inDomain.count(own, domain) == 1 && dependants(own, domain) > 0;
  }

  private int unmet(int own, int domain) {
    int unmet = 0;
    for (int need : needsOf[own]) {
      unmet += isMet(need, domain, own, true) ? 0 : 1;
    }
    return unmet;
  }

  /** The containers in the domain with a need that only this service meets. */
  private int dependants(int own, int domain) {
    int dependants = 0;
    for (int need : metBy[own]) {
      int needy = needs.get(need).service();
      int present = needy == own ? 0 : inDomain.count(needy, domain);
      dependants += present == 0 || isMet(need, domain, own, false) ? 0 : present;
    }
    return dependants;
  }

  private boolean isMet(int need, int domain, int moving, boolean movingIsThere) {
    for (int other : needs.get(need).anyOf()) {
      if (other == moving ? movingIsThere : inDomain.count(other, domain) > 0) {
        return true;
      }
    }
    return false;
  }

  private boolean concerns(int own) {
    return needsOf[own].length + metBy[own].length > 0;
  }
}
