package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.check.Obstacles;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.search.Balancing;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.algorithms.placement.waves.Gains;
import dev.trimtab.algorithms.placement.waves.Prerequisites;
import dev.trimtab.algorithms.placement.waves.Waves;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Moves running containers, in waves that keep every rule. */
public final class Rebalancer {
  private static final int MOST_SEARCHES = 5;

  /** Of the effort, for each search after the first. */
  private static final double LATER_SHARE = 0.03;

  private static final double FIRST_SHARE = 1 - (MOST_SEARCHES - 1) * LATER_SHARE;

  private Rebalancer() {}

  /** A plan of at most so many moves, or of none if they would not be worth their price. */
  public static Reassignment rebalance(Cluster cluster, int maxMoves, Effort effort) {
    requireBudget(maxMoves);
    Waves waves = balancingWaves(cluster, maxMoves, effort);
    Problem problem = new Problem(cluster, Balancing.objective(cluster));
    boolean gains =
        Costs.total(problem, waves.host()) < Costs.total(problem, cluster.containers().host());
    return plan(cluster, gains ? waves.moves() : List.of(), List.of());
  }

  /** By the default method. */
  public static Reassignment drain(Cluster cluster, BitSet hosts, int maxMoves, Effort effort) {
    return drain(cluster, hosts, maxMoves, Method.DEFAULT, effort);
  }

  /**
   * Closes the hosts and moves what is on them, whatever that does to the costs. Nothing else
   * moves. The costs before and after both leave these hosts out of the imbalance.
   */
  public static Reassignment drain(
      Cluster cluster, BitSet hosts, int maxMoves, Method method, Effort effort) {
    requireBudget(maxMoves);
    Cluster closed = cluster.with(cluster.hosts().closing(hosts));
    BitSet leaving = on(hosts, cluster.containers().host());
    leaving.andNot(cluster.containers().pinned());
    Waves waves = new Waves(closed, maxMoves);
    waves.toward(newHomes(closed, leaving, method, effort));
    waves.anywhere(leaving);
    Obstacles obstacles = new Obstacles(closed.arranged(waves.host()));
    String overBudget = "The plan has reached its limit of moves (" + maxMoves + ").";
    List<Refusal> staying =
        on(hosts, waves.host()).stream()
            .mapToObj(c -> new Refusal(c, waves.couldMove(c) ? overBudget : obstacles.of(c)))
            .toList();
    return plan(closed, waves.moves(), staying);
  }

  /**
   * The search judges only where containers end, so waves may find no order for some of its moves.
   * If those took up the limit, it searches again for what is left of it, among other services.
   */
  private static Waves balancingWaves(Cluster cluster, int maxMoves, Effort effort) {
    Waves waves = new Waves(cluster, maxMoves);
    Cluster rest = cluster;
    for (int search = 0; search < MOST_SEARCHES; search++) {
      int left = maxMoves - waves.moves().size();
      Effort share = effort.times(search == 0 ? FIRST_SHARE : LATER_SHARE);
      int[] target = Balancing.target(rest, left, share);
      waves.toward(target);
      if (differing(rest.containers().host(), target).count() < left
          || waves.moves().size() == maxMoves) {
        break;
      }
      rest = remainder(rest, target, waves.host());
    }
    return waves;
  }

  /** As the moves leave it. Who has moved is pinned, and so is each service that fell short. */
  private static Cluster remainder(Cluster before, int[] target, int[] reached) {
    int[] host = before.containers().host();
    int[] service = before.containers().service();
    BitSet stuck = new BitSet();
    differing(host, target).filter(c -> reached[c] == host[c]).forEach(c -> stuck.set(service[c]));
    BitSet settled = new BitSet();
    for (int c = 0; c < host.length; c++) {
      settled.set(c, reached[c] != host[c] || stuck.get(service[c]));
    }
    return before.with(before.containers().on(reached).pinning(settled));
  }

  private static IntStream differing(int[] host, int[] other) {
    return IntStream.range(0, host.length).filter(c -> host[c] != other[c]);
  }

  /** Places the leaving containers as if they were new. Those that really are new take no room. */
  private static int[] newHomes(Cluster cluster, BitSet leaving, Method method, Effort effort) {
    int[] host = cluster.containers().host().clone();
    leaving.stream().forEach(container -> host[container] = NOWHERE);
    BitSet others = (BitSet) leaving.clone();
    others.flip(0, host.length);
    Containers lifted = cluster.containers().on(host).pinning(others);
    return Placer.hosts(cluster.with(lifted), method, Method.PAPER_D, effort);
  }

  private static BitSet on(BitSet hosts, int[] host) {
    BitSet containers = new BitSet();
    for (int container = 0; container < host.length; container++) {
      containers.set(container, host[container] != NOWHERE && hosts.get(host[container]));
    }
    return containers;
  }

  private static Reassignment plan(Cluster cluster, List<Move> moves, List<Refusal> staying) {
    Checker.require(Checker.waves(cluster, moves));
    List<List<Integer>> after = Prerequisites.of(cluster, moves);
    List<Costs> gains = Gains.of(cluster, moves);
    int[] host = cluster.containers().host().clone();
    moves.forEach(move -> host[move.container()] = move.to());
    return new Reassignment(
        IntStream.range(0, moves.size())
            .mapToObj(i -> new PlannedMove(moves.get(i), after.get(i), gains.get(i)))
            .toList(),
        staying,
        host,
        Costs.of(cluster),
        Costs.of(cluster.arranged(host)));
  }

  private static void requireBudget(int maxMoves) {
    if (maxMoves < 0) {
      throw new IllegalArgumentException("maxMoves must not be negative, got " + maxMoves);
    }
  }
}
