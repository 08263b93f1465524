package dev.trimtab.algorithms.placement.check;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.cursors.LongIntCursor;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.function.IntUnaryOperator;

/** How many containers each group of services has in each domain. */
final class Headcount {
  private final Roster roster;
  private final Topology topology;
  private final IntUnaryOperator groupOf;
  private final LongIntHashMap counts = new LongIntHashMap();

  /** A service in a negative group is not counted. */
  Headcount(Roster roster, Topology topology, IntUnaryOperator groupOf) {
    this.roster = roster;
    this.topology = topology;
    this.groupOf = groupOf;
    int[] host = roster.cluster().containers().host();
    for (int service = 0; service < roster.cluster().services().count(); service++) {
      if (groupOf.applyAsInt(service) >= 0) {
        for (int container : roster.members(service)) {
          add(counts, container, host[container], 1);
        }
      }
    }
  }

  int now(int group, int domain) {
    return counts.get(key(group, domain));
  }

  /** By group, how many domains run at least one of its containers. */
  int[] covered(int groups) {
    int[] covered = new int[groups];
    for (LongIntCursor count : counts) {
      covered[(int) (count.key >> Integer.SIZE)] += Integer.signum(count.value);
    }
    return covered;
  }

  Extremes during(Step step) {
    Extremes extremes = new Extremes();
    for (Move move : step.moves()) {
      add(extremes.rise, move.container(), move.to(), 1);
      add(extremes.fall, move.container(), move.from(), -1);
      if (!step.gradual()) {
        add(extremes.rise, move.container(), move.from(), -1);
      }
      if (!step.gradual() || domain(move.from()) == domain(move.to())) {
        add(extremes.fall, move.container(), move.to(), 1);
      }
    }
    return extremes;
  }

  void advance(Step step) {
    for (Move move : step.moves()) {
      add(counts, move.container(), move.from(), -1);
      add(counts, move.container(), move.to(), 1);
    }
  }

  int domain(int host) {
    return Roster.domain(topology, host);
  }

  static long key(int group, int domain) {
    return (long) group << Integer.SIZE | Integer.toUnsignedLong(domain);
  }

  private void add(LongIntHashMap table, int container, int host, int change) {
    int group = groupOf.applyAsInt(roster.service(container));
    if (group >= 0 && domain(host) != Topology.NONE) {
      table.addTo(key(group, domain(host)), change);
    }
  }

  /** The highest and lowest counts that a step can lead to. */
  final class Extremes {
    private final LongIntHashMap rise = new LongIntHashMap();
    private final LongIntHashMap fall = new LongIntHashMap();

    int most(int group, int domain) {
      return now(group, domain) + rise.get(key(group, domain));
    }

    int least(int group, int domain) {
      return now(group, domain) + fall.get(key(group, domain));
    }

    boolean grows(int group, int domain) {
      return rise.get(key(group, domain)) > 0;
    }
  }
}
