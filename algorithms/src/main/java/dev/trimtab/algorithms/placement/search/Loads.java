package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.terms.LoadCost;
import dev.trimtab.algorithms.placement.terms.Terms;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What each host holds and what that costs. A host may be overfilled, for a fine that rises while
 * it stays so. That lets the search pass between tight packings that no lawful moves connect.
 */
final class Loads {
  private static final double RISE = 1.1;
  private static final double FALL = 0.98;

  /**
   * Added to any excess, in mean demands. A rate that kept small containers out by itself would be
   * too high for a large one to ever get in.
   */
  private static final double LEAST_EXCESS = 0.3;

  private final Terrain terrain;
  private final LoadCost[] costs;
  private final long[][] used;
  private final long[][] free;
  private final long[] trial;
  private final double[] meanDemand;
  private final double[] leastRate;
  private final long[] leastExcess;

  /** The fine for a grain too many, by host and resource. */
  private final double[][] rate;

  /** Each host's cost and fine. */
  private final double[] burden;

  Loads(Terrain terrain) {
    this.terrain = terrain;
    int resources = terrain.resources();
    free = Terrain.copy(terrain.free);
    used = new long[free.length][resources];
    for (int container = 0; container < terrain.nobody; container++) {
      for (int r = 0; r < resources && terrain.start[container] != NOWHERE; r++) {
        used[terrain.start[container]][r] += terrain.demand[container][r];
      }
    }
    costs = Terms.ofLoads(terrain.problem, used);
    trial = new long[resources];
    meanDemand = IntStream.range(0, resources).mapToDouble(terrain::meanDemand).toArray();
    leastExcess =
        Arrays.stream(meanDemand).mapToLong(mean -> (long) (LEAST_EXCESS * mean)).toArray();
    leastRate = new double[resources];
    rate = new double[free.length][resources];
    burden = new double[free.length];
    Arrays.setAll(burden, this::burden);
  }

  /** Sets the fine, below which it never falls, for a mean container too many. */
  void fineAtLeast(double fine) {
    Arrays.setAll(leastRate, r -> fine / meanDemand.length / meanDemand[r]);
    Arrays.setAll(rate, host -> leastRate.clone());
  }

  /** The change in the host's cost and fine if one container came and another went. */
  double change(int host, int arriving, int leaving) {
    long[] now = used[host];
    long[] more = terrain.demand[arriving];
    long[] less = terrain.demand[leaving];
    for (int r = 0; r < trial.length; r++) {
      trial[r] = now[r] + more[r] - less[r];
    }
    return cost(host, trial) + fine(host, arriving, leaving) - burden[host];
  }

  void step(int container, int host, int sign) {
    long[] demand = terrain.demand[container];
    long[] claim = terrain.claim(container, host);
    for (int r = 0; r < demand.length; r++) {
      used[host][r] += sign * demand[r];
      free[host][r] -= sign * claim[r];
    }
    burden[host] = burden(host);
  }

  /** Raises the fines of what is overfull and, if lenient, lowers the others. */
  void adapt(boolean lenient) {
    for (int host = 0; host < free.length; host++) {
      for (int r = 0; r < trial.length; r++) {
        double factor = free[host][r] < 0 ? RISE : lenient ? FALL : 1;
        rate[host][r] = Math.min(Lane.PROHIBITIVE, Math.max(leastRate[r], rate[host][r] * factor));
      }
      burden[host] = burden(host);
    }
  }

  boolean fit() {
    return IntStream.range(0, free.length).noneMatch(this::isOverfull);
  }

  boolean isOverfull(int host) {
    for (long left : free[host]) {
      if (left < 0) {
        return true;
      }
    }
    return false;
  }

  /** With fines. */
  double total() {
    return Arrays.stream(burden).sum();
  }

  private double burden(int host) {
    return cost(host, used[host]) + fine(host, terrain.nobody, terrain.nobody);
  }

  private double cost(int host, long[] amounts) {
    double sum = 0;
    for (LoadCost cost : costs) {
      sum += cost.at(host, amounts);
    }
    return sum;
  }

  private double fine(int host, int arriving, int leaving) {
    long[] left = free[host];
    long[] more = terrain.claim(arriving, host);
    long[] less = terrain.claim(leaving, host);
    double[] perGrain = rate[host];
    double sum = 0;
    for (int r = 0; r < left.length; r++) {
      long excess = more[r] - less[r] - left[r];
      // The mask stands in for a branch that the processor could not predict.
      sum += perGrain[r] * (double) ((excess + leastExcess[r]) & (-excess >> 63));
    }
    return sum;
  }
}
