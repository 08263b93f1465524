package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.terms.RuleTerm;
import dev.trimtab.algorithms.placement.terms.Terms;
import java.util.Arrays;
import java.util.List;

/** Containers on hosts, with every rule kept up to date as they come and go. For one thread. */
public final class Layout {
  private final Cluster cluster;
  private final long[][] used;
  private final List<RuleTerm[]> byService;

  private Layout(Cluster cluster) {
    this.cluster = cluster;
    used = new long[cluster.hosts().count()][cluster.resources().size()];
    RuleTerm[] rules = Terms.ofRules(cluster);
    byService =
        Terms.concerning(rules, cluster.services())
            .map(some -> Arrays.stream(some).mapToObj(i -> rules[i]).toArray(RuleTerm[]::new))
            .toList();
  }

  /** Starts with the containers where the cluster has them. */
  public static Layout of(Cluster cluster) {
    Layout layout = new Layout(cluster);
    int[] host = cluster.containers().host();
    for (int container = 0; container < host.length; container++) {
      if (host[container] != NOWHERE) {
        layout.arrive(container, host[container]);
      }
    }
    return layout;
  }

  /** By resource. The array is the layout's own: read it only. */
  public long[] used(int host) {
    return used[host];
  }

  /** Whether the host is open and has the room. */
  public boolean fits(int container, int host) {
    long[] demand = cluster.containers().demand()[container];
    long[] capacity = cluster.hosts().capacity()[host];
    for (int r = 0; r < demand.length; r++) {
      if (used[host][r] + demand[r] > capacity[r]) {
        return false;
      }
    }
    return !cluster.hosts().closed().get(host);
  }

  /** Whether the container may arrive now, while it still holds any old place. */
  public boolean admits(int container, int host) {
    if (!fits(container, host)) {
      return false;
    }
    for (RuleTerm rule : rulesOf(container)) {
      if (rule.worsens(container, host, 1)) {
        return false;
      }
    }
    return true;
  }

  public void arrive(int container, int host) {
    step(container, host, 1);
  }

  public void leave(int container, int host) {
    step(container, host, -1);
  }

  private RuleTerm[] rulesOf(int container) {
    return byService.get(cluster.containers().service()[container]);
  }

  private void step(int container, int host, int sign) {
    long[] demand = cluster.containers().demand()[container];
    for (int r = 0; r < demand.length; r++) {
      used[host][r] += sign * demand[r];
    }
    for (RuleTerm rule : rulesOf(container)) {
      rule.step(container, host, sign);
    }
  }
}
