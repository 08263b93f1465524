package dev.trimtab.algorithms.forecast;

/**
 * A model that is ready to use. One serves many series, from any thread, and its answers depend on
 * its arguments alone.
 */
public interface Forecaster {
  /** The next values, one period apart, from a history of at least one sample. Never negative. */
  double[] forecast(Load history, int steps);

  /**
   * For each of the next steps, a value that the load stays at or under in this share of cases,
   * such as 0.95. It comes from this model's recent errors on the same series, and so costs about a
   * hundred forecasts. To ask at every sample of a series, use a {@link Walk}.
   */
  default double[] upper(Load history, int steps, double share) {
    return new Walk(this, history, steps).upper(history.values().size() - 1, share);
  }

  /** All that was learnt. {@link Model#restore} makes the same forecaster from it. */
  Weights weights();
}
