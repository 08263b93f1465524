package dev.trimtab.algorithms.placement.model;

import java.util.BitSet;
import java.util.List;

/**
 * The machines of a cluster.
 *
 * @param capacity by host and resource; 0 where a host has none of a resource
 * @param closed those that keep what they hold, take nothing new, and have no part in the imbalance
 */
@SuppressWarnings("ArrayRecordComponent")
public record Hosts(List<String> names, long[][] capacity, BitSet closed) {
  public int count() {
    return capacity.length;
  }

  public Hosts closing(BitSet more) {
    BitSet all = (BitSet) closed.clone();
    all.or(more);
    return new Hosts(names, capacity, all);
  }
}
