package dev.trimtab.algorithms.forecast;

import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Forecasts from one sample of a series after another, each from what was known at its time. Recent
 * forecasts are kept, so that an upper quantile costs no more of them. For one thread.
 */
public final class Walk {
  /** With 99 errors, the 95th smallest is above the next one in 95 cases of 100. */
  private static final int ERRORS = 99;

  private final Forecaster forecaster;
  private final Load load;
  private final int steps;
  private final Map<Integer, double[]> made = new HashMap<>();

  public Walk(Forecaster forecaster, Load load, int steps) {
    this.forecaster = forecaster;
    this.load = load;
    this.steps = steps;
  }

  /** What {@link Forecaster#forecast} says when the sample at this index is the newest. */
  public double[] forecast(int origin) {
    made.remove(origin - ERRORS - steps);
    return madeAt(origin).clone();
  }

  /** What {@link Forecaster#upper} says when the sample at this index is the newest. */
  public double[] upper(int origin, double share) {
    double[] upper = forecast(origin);
    Arrays.setAll(upper, step -> upper[step] + margin(origin, step, share));
    return upper;
  }

  private double margin(int origin, int step, double share) {
    Series values = load.values();
    int newest = origin - step - 1;
    double[] errors = new double[Math.max(0, Math.min(ERRORS, newest + 1))];
    Arrays.setAll(errors, age -> values.value(origin - age) - madeAt(newest - age)[step]);
    Arrays.sort(errors);
    int rank = Math.min(errors.length, (int) Math.ceil(share * (errors.length + 1)));
    if (rank == 0) {
      // Too short a history for this step: a nearer one is the best guide.
      return step == 0 || origin == 0 ? 0 : margin(origin, origin - 1, share);
    }
    return Math.max(0, errors[rank - 1]);
  }

  private double[] madeAt(int origin) {
    return made.computeIfAbsent(origin, at -> forecaster.forecast(knownAt(at), steps));
  }

  /** A worker's next files are waiting by then, so their headers are known. */
  private Load knownAt(int origin) {
    boolean waits = !load.running().entries().isEmpty() && origin + 1 < load.values().size();
    return waits ? load.upTo(origin).facing(load.metadataAt(origin + 1)) : load.upTo(origin);
  }
}
