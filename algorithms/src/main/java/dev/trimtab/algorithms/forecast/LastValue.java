package dev.trimtab.algorithms.forecast;

import java.util.Arrays;

/** Expects no change. */
public final class LastValue implements Forecaster {
  @Override
  public double[] forecast(Load history, int steps) {
    double[] forecast = new double[steps];
    Arrays.fill(forecast, Math.max(0, history.values().last(1).value(0)));
    return forecast;
  }

  @Override
  public Weights weights() {
    return Weights.NONE;
  }
}
