package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;

/** Expects no change. */
final class LastValue implements Forecaster {
  @Override
  public double[] forecast(Series history, int steps) {
    double[] forecast = new double[steps];
    Arrays.fill(forecast, Math.max(0, history.value(history.size() - 1)));
    return forecast;
  }
}
