package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;

/** A model that is ready to use. One serves many series, from any thread. */
@FunctionalInterface
public interface Forecaster {
  /** The next values, one period apart, from a history of at least one sample. Never negative. */
  double[] forecast(Series history, int steps);
}
