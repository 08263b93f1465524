package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.LongIntHashMap;

/** How many of each kind, such as a service, are in each domain. Most pairs have none. */
final class Census {
  private final LongIntHashMap counts;

  Census(int expected) {
    counts = new LongIntHashMap(expected, 0.5);
  }

  int count(int kind, int domain) {
    return counts.get(key(kind, domain));
  }

  /** Returns the count without the one that comes or goes, which is the same either way. */
  int step(int kind, int domain, int sign) {
    long key = key(kind, domain);
    int after = counts.addTo(key, sign);
    if (after == 0) {
      counts.remove(key);
    }
    return sign > 0 ? after - 1 : after;
  }

  private static long key(int kind, int domain) {
    return (long) kind << 32 | domain;
  }
}
