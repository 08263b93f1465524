package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.cursors.IntIntCursor;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** For each container, how far its domain is over each limit that its service sets. */
final class InterferenceTerm implements RuleTerm {
  private static final int ANY = Integer.MAX_VALUE;

  private final int[] service;
  private final int[] domainOf;
  private final LongIntHashMap limits = new LongIntHashMap();
  private final BitSet concerned = new BitSet();
  private final IntIntHashMap[] present;

  InterferenceTerm(Cluster cluster, Rule.Interference rule) {
    service = cluster.containers().service();
    domainOf = rule.topology().domainOf();
    for (Rule.Limit limit : rule.limits()) {
      int tightest = Math.min(limit.most(), limit(limit.service(), limit.other()));
      limits.put(key(limit.service(), limit.other()), tightest);
      concerned.set(limit.service());
      concerned.set(limit.other());
    }
    present = new IntIntHashMap[rule.topology().domains()];
    Arrays.setAll(present, domain -> new IntIntHashMap());
  }

  @Override
  public IntStream services() {
    return concerned.stream();
  }

  @Override
  public boolean isCrowding() {
    return true;
  }

  @Override
  public double step(int container, int host, int sign) {
    int own = service[container];
    if (!concerned.get(own) || domainOf[host] == Topology.NONE) {
      return 0;
    }
    IntIntHashMap here = present[domainOf[host]];
    int after = here.addTo(own, sign);
    if (after == 0) {
      here.remove(own);
    }
    long peers = sign > 0 ? after - 1 : after;
    int ofItself = limit(own, own);
    long change = (peers + 1) * over(peers, ofItself) - peers * over(peers - 1, ofItself);
    for (IntIntCursor other : here) {
      if (other.key != own) {
        change += over(other.value, limit(own, other.key));
        change += peers >= limit(other.key, own) ? other.value : 0;
      }
    }
    return (double) sign * change;
  }

  private static long over(long count, int limit) {
    return Math.max(0, count - limit);
  }

  private int limit(int one, int other) {
    return limits.getOrDefault(key(one, other), ANY);
  }

  private static long key(int one, int other) {
    return (long) one << 32 | other;
  }
}
