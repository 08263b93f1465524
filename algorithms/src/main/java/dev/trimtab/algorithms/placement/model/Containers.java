package dev.trimtab.algorithms.placement.model;

import java.util.BitSet;
import java.util.List;

/**
 * What runs on hosts, or waits to. On Kubernetes, each is a pod.
 *
 * @param demand by container and resource
 * @param host where each runs now, or {@link #NOWHERE}
 * @param pinned those that take room and count in every rule, but may not move
 */
@SuppressWarnings("ArrayRecordComponent")
public record Containers(
    List<String> names, int[] service, long[][] demand, int[] host, BitSet pinned) {
  public static final int NOWHERE = -1;

  public int count() {
    return service.length;
  }

  public Containers on(int[] otherHosts) {
    return new Containers(names, service, demand, otherHosts, pinned);
  }

  public Containers pinning(BitSet more) {
    BitSet all = (BitSet) pinned.clone();
    all.or(more);
    return new Containers(names, service, demand, host, all);
  }
}
