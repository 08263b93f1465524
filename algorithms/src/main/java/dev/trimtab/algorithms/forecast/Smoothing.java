package dev.trimtab.algorithms.forecast;

import java.util.Arrays;

/**
 * Brown's triple exponential smoothing, with the factor that has lately done best on the series.
 * Its parabola would leap past a spike, so a forecast may leave the range of the recent values only
 * at their usual pace.
 */
final class Smoothing implements Forecaster {
  private static final int SAMPLES = 60;

  /** Two moves say little about the hours after them. */
  private static final int STEPS_OF_TREND = 6;

  /** Of equals the first wins, so a move after a calm is believed. */
  private static final double[] FACTORS = {0.3, 0.5, 0.2, 0.1, 0.05, 0.02};

  @Override
  public double[] forecast(Load history, int steps) {
    double[] recent = history.values().last(SAMPLES).values();
    Brown best = new Brown(FACTORS[0], recent);
    for (int i = 1; i < FACTORS.length; i++) {
      var other = new Brown(FACTORS[i], recent);
      best = other.error < best.error ? other : best;
    }
    var range = Arrays.stream(recent).summaryStatistics();
    double pace = pace(recent);
    double[] forecast = new double[steps];
    for (int step = 1; step <= steps; step++) {
      double beyond = Math.min(step, STEPS_OF_TREND) * pace;
      double lowest = Math.max(0, range.getMin() - beyond);
      forecast[step - 1] = Math.max(lowest, Math.min(range.getMax() + beyond, best.ahead(step)));
    }
    return forecast;
  }

  @Override
  public Weights weights() {
    return Weights.NONE;
  }

  /** The smaller of the last two moves: one jump is no trend. */
  private static double pace(double[] recent) {
    int last = recent.length - 1;
    return last < 2
        ? 0
        : Math.min(
            Math.abs(recent[last] - recent[last - 1]),
            Math.abs(recent[last - 1] - recent[last - 2]));
  }

  /** The three smoothings, in their error-correction form: a level, a slope and a bend. */
  private static final class Brown {
    private double level;
    private double slope;
    private double bend;
    private double error;

    Brown(double factor, double[] values) {
      double kept = 1 - factor;
      level = values[0];
      for (double value : values) {
        double surprise = value - ahead(1);
        error += Math.abs(surprise);
        level = ahead(1) + (1 - kept * kept * kept) * surprise;
        slope += 2 * bend + 1.5 * factor * factor * (1 + kept) * surprise;
        bend += 0.5 * factor * factor * factor * surprise;
      }
    }

    double ahead(int steps) {
      return level + steps * (slope + steps * bend);
    }
  }
}
