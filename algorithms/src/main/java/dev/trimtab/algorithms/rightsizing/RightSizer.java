package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;

/** Sizes the requests of containers from their usage. */
public record RightSizer(SizingPolicy policy, Prices prices)
    implements Planner<SizingSnapshot, Resources> {
  public RightSizer {
    if (policy.method() == Method.PAPER) {
      throw new IllegalArgumentException(
          "The method paper leaves no headroom, so it runs only in replays. Choose trimtab, vpa or"
              + " krr.");
    }
  }

  /** The full advice or a skip for each workload, with no limit on steps or plans. */
  public Advisory advise(SizingSnapshot snapshot, Budget budget) {
    return new Sizing(policy, prices).advise(snapshot, budget);
  }

  @Override
  public Proposal<Resources> plan(SizingSnapshot snapshot, Limits limits, Budget budget) {
    return new Sizing(policy, prices).plan(snapshot, limits, budget);
  }
}
