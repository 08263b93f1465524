package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;

/** Exponential smoothing of a level and a damped trend (Gardner and McKenzie, 1985). */
final class Smoothing implements Forecaster {
  /** Older samples would weigh next to nothing. */
  private static final int SAMPLES = 60;

  private static final double LEVEL_GAIN = 0.6;
  private static final double TREND_GAIN = 0.05;
  private static final double DAMPING = 0.9;

  @Override
  public double[] forecast(Load history, int steps) {
    Series recent = history.values().last(SAMPLES);
    double level = recent.value(0);
    double trend = 0;
    for (int i = 1; i < recent.size(); i++) {
      trend *= DAMPING;
      double error = recent.value(i) - (level + trend);
      level += trend + LEVEL_GAIN * error;
      trend += TREND_GAIN * error;
    }
    double[] forecast = new double[steps];
    for (int step = 0; step < steps; step++) {
      trend *= DAMPING;
      level += trend;
      forecast[step] = Math.max(0, level);
    }
    return forecast;
  }

  @Override
  public Weights weights() {
    return Weights.NONE;
  }
}
