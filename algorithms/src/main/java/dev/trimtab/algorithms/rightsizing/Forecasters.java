package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Budget;
import java.util.List;

/** Where a planner gets its models from. */
interface Forecasters {
  /** Whether this model will be ready when it is asked for. */
  boolean offers(Model model);

  /** The models for these workloads, which are all seen at one moment. */
  Forecasts readyFor(List<History> histories, Budget budget);
}
