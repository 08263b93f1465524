package dev.trimtab.algorithms.placement.waves;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.LongHashSet;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Lets a wave empty only as many of a group's domains as the group can spare. A container that
 * trades its domain for a new one costs nothing, as long as no other heads for the same.
 */
final class SpreadGuard implements Guard {
  private final Presence presence;

  /** By group, the domains beyond its least when the open wave began. */
  private final int[] spare;

  private final int[] atRisk;
  private final LongHashSet traded = new LongHashSet();

  /** Groups that could lose their spread if only some of their moves were made. */
  private final BitSet fragile = new BitSet();

  SpreadGuard(Cluster cluster, Rule.Spread rule) {
    presence = new Presence(cluster, rule.topology(), service -> rule.groupOf()[service]);
    spare = Arrays.stream(rule.least()).map(least -> -least).toArray();
    atRisk = new int[spare.length];
    LongHashSet covered = new LongHashSet();
    int[] host = cluster.containers().host();
    for (int container = 0; container < host.length; container++) {
      int group = presence.group(container);
      if (group >= 0 && (host[container] == NOWHERE || covers(group, host[container], covered))) {
        spare[group]++;
      }
    }
    int sure = Arrays.stream(rule.topology().domainOf()).anyMatch(d -> d == Topology.NONE) ? 0 : 1;
    IntStream.range(0, spare.length).filter(g -> rule.least()[g] > sure).forEach(fragile::set);
  }

  @Override
  public boolean allows(Move move) {
    int group = presence.group(move.container());
    if (traded.contains(presence.key(group, presence.domain(move.to())))) {
      return false;
    }
    return !fragile.get(group) || !empties(move) || opens(move) || atRisk[group] < spare[group];
  }

  @Override
  public void join(Move move) {
    int group = presence.group(move.container());
    if (empties(move) && opens(move)) {
      traded.add(presence.key(group, presence.domain(move.to())));
    } else if (empties(move)) {
      atRisk[group]++;
    }
    presence.join(move);
  }

  @Override
  public void finish(Move move) {
    int group = presence.group(move.container());
    spare[group] -= endsCovered(move);
    presence.finish(move);
    spare[group] += endsCovered(move);
    atRisk[group] = 0;
    traded.remove(presence.key(group, presence.domain(move.to())));
  }

  @Override
  public LongStream topics(Move move) {
    return LongStream.of(presence.group(move.container())).filter(g -> fragile.get((int) g));
  }

  private boolean covers(int group, int host, LongHashSet covered) {
    int domain = presence.domain(host);
    return domain != Topology.NONE && covered.add(presence.key(group, domain));
  }

  private boolean empties(Move move) {
    int group = presence.group(move.container());
    return presence.departs(move) && presence.least(group, presence.domain(move.from())) == 1;
  }

  private boolean opens(Move move) {
    int domain = presence.domain(move.to());
    return domain != Topology.NONE && presence.most(presence.group(move.container()), domain) == 0;
  }

  private int endsCovered(Move move) {
    int group = presence.group(move.container());
    return Integer.signum(presence.before(group, presence.domain(move.from())))
        + Integer.signum(presence.before(group, presence.domain(move.to())));
  }
}
