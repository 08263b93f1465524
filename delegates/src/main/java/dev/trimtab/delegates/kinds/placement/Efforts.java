package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.algorithms.plan.Budget;

/** How long the server searches: in steps, so that a plan repeats, and few enough for one job. */
final class Efforts {
  private static final long LEAST_STEPS = 20_000;
  private static final long STEPS_PER_POD = 1_000;
  private static final long MOST_STEPS = 2_000_000;

  private Efforts() {}

  static Effort of(Cluster cluster, Budget budget) {
    long steps = LEAST_STEPS + STEPS_PER_POD * cluster.containers().count();
    return new Effort.Steps(Math.min(steps, MOST_STEPS), budget.seed());
  }
}
