package dev.trimtab.algorithms.forecast;

import java.util.OptionalDouble;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Compares the forecasts of one series with what followed. */
public final class Score {
  private final SimpleRegression pairs = new SimpleRegression();
  private double error;
  private double lastValuesError;
  private int covered;

  public void add(double last, double forecast, double upper, double actual) {
    pairs.addData(forecast, actual);
    error += Math.abs(forecast - actual);
    lastValuesError += Math.abs(last - actual);
    covered += actual <= upper ? 1 : 0;
  }

  int forecasts() {
    return (int) pairs.getN();
  }

  double covered() {
    return covered;
  }

  /** As a ratio to the last value's; empty if that was never wrong. */
  OptionalDouble error() {
    return finite(error / lastValuesError);
  }

  OptionalDouble pearson() {
    return finite(pairs.getR());
  }

  private static OptionalDouble finite(double value) {
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
