package dev.trimtab.delegates.models;

import java.time.Duration;

/**
 * When models are trained anew.
 *
 * @param checkEvery cluster time between two looks at a model's error
 * @param drift by what share its error may pass that of its backtest
 */
public record TrainingPolicy(Duration checkEvery, double drift) {
  public TrainingPolicy {
    if (checkEvery.toMinutes() < 1 || !(drift >= 0)) {
      throw new IllegalArgumentException(
          "check-every must be at least 1m and drift at least 0, got "
              + checkEvery
              + " and "
              + drift);
    }
  }
}
