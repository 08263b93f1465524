package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.LongIntHashMap;

/** How many of each kind, such as a service, are in each domain. */
final class Census {
  /** A larger table is mostly zeros, and slower than a hash map that fits the processor's cache. */
  private static final long MOST_CELLS = 1 << 21;

  private final int kinds;
  private final boolean small;
  private final int[] table;
  private final LongIntHashMap sparse = new LongIntHashMap(0, 0.5);

  Census(int kinds, int domains) {
    this.kinds = kinds;
    small = (long) kinds * domains <= MOST_CELLS;
    table = new int[small ? kinds * domains : 0];
  }

  int count(int kind, int domain) {
    return small ? table[domain * kinds + kind] : sparse.get(key(kind, domain));
  }

  /** Returns the count without the one that comes or goes, which is the same either way. */
  int step(int kind, int domain, int sign) {
    int after = small ? (table[domain * kinds + kind] += sign) : add(key(kind, domain), sign);
    return sign > 0 ? after - 1 : after;
  }

  private int add(long key, int sign) {
    int after = sparse.addTo(key, sign);
    if (after == 0) {
      sparse.remove(key);
    }
    return after;
  }

  private static long key(int kind, int domain) {
    return (long) kind << 32 | domain;
  }
}
