package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Obstacles;
import dev.trimtab.algorithms.placement.greedy.Greedy;
import dev.trimtab.algorithms.placement.greedy.Packing;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Balancing;
import dev.trimtab.algorithms.placement.search.Effort;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Finds hosts for the containers that have none. No other container moves. */
public final class Placer {
  /** Of a time budget, the most that goes to making room, and the least that goes to the search. */
  private static final double PACKING_SHARE = 0.5;

  private static final double LEAST_SEARCH_SHARE = 0.1;

  private Placer() {}

  /** By the default method. */
  public static Placement place(Cluster cluster, Effort effort) {
    return place(cluster, Method.DEFAULT, Method.PAPER_D, effort);
  }

  /**
   * By any method.
   *
   * @param d how many hosts CA-WFD and its variants compare
   * @param effort only the default method searches; random and kube take their seed from it
   */
  public static Placement place(Cluster cluster, Method method, int d, Effort effort) {
    if (d < 1) {
      throw new IllegalArgumentException("d must be at least 1, got " + d);
    }
    int[] host = hosts(cluster, method, d, effort);
    Checker.require(Checker.placement(cluster, host));
    return new Placement(host, unplaced(cluster.arranged(host)));
  }

  /** The host of every container, not yet checked. */
  static int[] hosts(Cluster cluster, Method method, int d, Effort effort) {
    return switch (method) {
      case DEFAULT -> searched(cluster, d, effort);
      case CA_WFD -> new Greedy(cluster).caWfd(d);
      case WS_DP -> new Greedy(cluster).wsDp(d);
      case C_C -> new Greedy(cluster).cpuOnly(d);
      case RANDOM -> new Greedy(cluster).random(effort.seed());
      case HA -> new Greedy(cluster).fewestPeers();
      case ENF -> new Greedy(cluster).emptiestFirst();
      case BINPACK -> new Greedy(cluster).binpack();
      case KUBE -> new Greedy(cluster).kube(effort.seed());
    };
  }

  private static int[] searched(Cluster cluster, int d, Effort effort) {
    DoubleSupplier spent = stopwatch(effort);
    int[] start = Packing.fullest(cluster, d, () -> spent.getAsDouble() < PACKING_SHARE);
    if (Arrays.equals(start, cluster.containers().host())) {
      return start;
    }
    Effort left = effort.times(Math.max(LEAST_SEARCH_SHARE, 1 - spent.getAsDouble()));
    int[] better = Balancing.placement(cluster, start, left);
    // The search may have made room for one that was stranded.
    return Arrays.stream(better).anyMatch(host -> host == NOWHERE)
        ? new Greedy(cluster.arranged(better)).caWfd(d)
        : better;
  }

  /** The share of a time budget that has passed since this call. Steps are for the search alone. */
  private static DoubleSupplier stopwatch(Effort effort) {
    if (effort instanceof Effort.Time time) {
      long began = time.nanos().getAsLong();
      return () ->
          (double) (time.nanos().getAsLong() - began) / Math.max(1, time.length().toNanos());
    }
    return () -> 0;
  }

  private static List<Refusal> unplaced(Cluster placed) {
    int[] host = placed.containers().host();
    int[] left = IntStream.range(0, host.length).filter(c -> host[c] == NOWHERE).toArray();
    if (left.length == 0) {
      return List.of();
    }
    Obstacles obstacles = new Obstacles(placed);
    return Arrays.stream(left).mapToObj(c -> new Refusal(c, obstacles.of(c))).toList();
  }
}
