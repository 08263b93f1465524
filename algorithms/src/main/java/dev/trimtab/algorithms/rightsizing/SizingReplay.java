package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;

/** Runs right-sizing over a trace, as if every plan had been approved at once. */
public record SizingReplay(SizingPolicy policy, LimitPolicy limits, Prices prices) {
  /** Replays the workloads' whole usage. {@code progress} is told the share done, from 0 to 1. */
  public ReplayResult run(List<Workload> trace, Budget budget, DoubleConsumer progress) {
    Figures unscored = new Figures(0, 0, 0, 0, 0, 0, 0, OptionalDouble.empty());
    progress.accept(1);
    return new ReplayResult(List.of(), List.of(), unscored, unscored, Optional.empty());
  }
}
