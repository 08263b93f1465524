package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.Arrays;
import java.util.List;

/** The other services that one service limits or is limited by, and its limit on itself. */
final class Rivals {
  private static final int ANY = Integer.MAX_VALUE;

  private final int[] services;
  private final int[] mostOfThem;
  private final int[] mostOfIt;
  private int mostOfItself = ANY;

  /** Each of the limits names the service. */
  Rivals(int own, List<Rule.Limit> limits) {
    services =
        limits.stream()
            .mapToInt(limit -> rival(own, limit))
            .filter(other -> other != own)
            .sorted()
            .distinct()
            .toArray();
    mostOfThem = new int[services.length];
    Arrays.fill(mostOfThem, ANY);
    mostOfIt = mostOfThem.clone();
    for (Rule.Limit limit : limits) {
      if (limit.service() == limit.other()) {
        mostOfItself = Math.min(mostOfItself, limit.most());
      } else {
        int[] most = limit.service() == own ? mostOfThem : mostOfIt;
        int index = Arrays.binarySearch(services, rival(own, limit));
        most[index] = Math.min(most[index], limit.most());
      }
    }
  }

  /** How far one more container takes a domain over its limits, given what else is there. */
  long excess(long peers, IntIntHashMap present) {
    long sum = (peers + 1) * over(peers, mostOfItself) - peers * over(peers - 1, mostOfItself);
    // Most services have a few rivals, and some have thousands.
    if (services.length <= 2 * present.size()) {
      for (int index = 0; index < services.length; index++) {
        sum += excessWith(index, peers, present.get(services[index]));
      }
    } else {
      for (IntIntCursor other : present) {
        int index = Arrays.binarySearch(services, other.key);
        sum += index < 0 ? 0 : excessWith(index, peers, other.value);
      }
    }
    return sum;
  }

  private long excessWith(int index, long peers, int others) {
    return over(others, mostOfThem[index]) + (peers >= mostOfIt[index] ? others : 0);
  }

  private static long over(long count, int limit) {
    return Math.max(0, count - limit);
  }

  private static int rival(int own, Rule.Limit limit) {
    return limit.service() == own ? limit.other() : limit.service();
  }
}
