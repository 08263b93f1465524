package dev.trimtab.algorithms.rightsizing;

import java.util.Optional;

/** One way to size: what to recommend, and when that is worth a change. */
interface Rule {
  /** Why this rule cannot size the workload, if so. */
  Optional<String> objection(History history);

  Recommendation recommend(History history, Forecasts forecasts);

  /** Whether {@link #recommend} reads forecasts. If not, a plan trains no model. */
  default boolean forecasts() {
    return true;
  }

  /** Why a plan should leave the workload alone for now, if so. */
  Optional<String> reasonToWait(History history, Recommendation recommendation);

  /** Whether even the full advice is to keep the current requests. */
  default boolean keeps(Resources current, Recommendation recommendation) {
    return false;
  }
}
