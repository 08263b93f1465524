package dev.trimtab.algorithms.placement.model;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Where containers may run. What a cluster already breaks may stay, but may not grow. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Rule {
  /** A host takes at most so many replicas, by service. */
  record Conflict(int[] most) implements Rule {
    /** One replica, or the replicas over the hosts, rounded up, if that is more. */
    public static Conflict usual(Cluster cluster) {
      int hosts = Math.max(1, cluster.hosts().count() - cluster.hosts().closed().cardinality());
      return new Conflict(
          Arrays.stream(cluster.replicas()).map(all -> (all + hosts - 1) / hosts).toArray());
    }
  }

  /** A service's containers may arrive only on the hosts that all its filters allow. */
  record Eligibility(List<List<Filter>> byService) implements Rule {}

  /**
   * Some of the hosts.
   *
   * @param name what keeps a container off the others, such as "its node selector"
   */
  record Filter(String name, BitSet allowed) {}

  /** Limits on what shares a domain. */
  record Interference(Topology topology, List<Limit> limits) implements Rule {}

  /**
   * A domain that runs {@code service} runs at most {@code most} containers of {@code other}, or
   * one more than that if the two are the same service.
   */
  record Limit(int service, int other, int most) {}

  /**
   * Each group of services covers at least so many domains. A container that is yet to be placed
   * counts as a domain that could still be covered.
   *
   * @param groupOf by service, such as its application; -1 for none
   * @param least by group
   */
  record Spread(Topology topology, int[] groupOf, int[] least) implements Rule {}

  /**
   * Kubernetes' topology spread: the containers of the {@code counted} services in the fullest
   * domain outnumber those in the emptiest by at most {@code most}.
   */
  record Skew(Topology topology, BitSet counted, int most) implements Rule {}

  /** Services that run only in domains where others do. */
  record CoLocation(Topology topology, List<Need> needs) implements Rule {}

  /** A domain that runs {@code service} also runs at least one of {@code anyOf}. */
  record Need(int service, int[] anyOf) {}

  /**
   * All moves happen at once, and a container that moves keeps these resources on its old host too.
   * A plan in waves needs no such rule: there it keeps everything until its wave ends.
   */
  record Transient(BitSet resources) implements Rule {}
}
