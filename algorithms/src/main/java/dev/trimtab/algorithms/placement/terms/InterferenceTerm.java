package dev.trimtab.algorithms.placement.terms;

import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** For each container, how far its domain is over each limit that its service sets. */
final class InterferenceTerm implements RuleTerm {
  private final int[] service;
  private final int[] domainOf;
  private final IntObjectHashMap<Rivals> rivals = new IntObjectHashMap<>();
  private final IntIntHashMap[] present;

  InterferenceTerm(Cluster cluster, Rule.Interference rule) {
    service = cluster.containers().service();
    domainOf = rule.topology().domainOf();
    Map<Integer, List<Rule.Limit>> naming = new HashMap<>();
    for (Rule.Limit limit : rule.limits()) {
      naming.computeIfAbsent(limit.service(), own -> new ArrayList<>()).add(limit);
      naming.computeIfAbsent(limit.other(), own -> new ArrayList<>()).add(limit);
    }
    naming.forEach((own, limits) -> rivals.put(own, new Rivals(own, limits)));
    present = new IntIntHashMap[rule.topology().domains()];
    Arrays.setAll(present, domain -> new IntIntHashMap());
  }

  @Override
  public IntStream services() {
    return IntStream.of(rivals.keys().toArray()).sorted();
  }

  @Override
  public boolean isCrowding() {
    return true;
  }

  @Override
  public double step(int container, int host, int sign) {
    int own = service[container];
    if (domainOf[host] == Topology.NONE) {
      return 0;
    }
    IntIntHashMap here = present[domainOf[host]];
    int after = here.addTo(own, sign);
    if (after == 0) {
      here.remove(own);
    }
    return (double) sign * rivals.get(own).excess(sign > 0 ? after - 1 : after, here);
  }
}
