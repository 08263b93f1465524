package dev.trimtab.algorithms.forecast.emd;

import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.SplineInterpolator;

/** The cubic splines through a signal's peaks and through its troughs. */
final class Envelopes {
  private static final int UPPER = 1;
  private static final int LOWER = -1;

  private Envelopes() {}

  /** Halfway between the two. Empty if the signal does not swing. */
  static Optional<double[]> mean(double[] signal) {
    int[] peaks = turns(signal, UPPER);
    int[] troughs = turns(signal, LOWER);
    if (peaks.length == 0 || troughs.length == 0) {
      return Optional.empty();
    }
    UnivariateFunction upper = envelope(signal, peaks, UPPER);
    UnivariateFunction lower = envelope(signal, troughs, LOWER);
    double[] mean = new double[signal.length];
    Arrays.setAll(mean, i -> (upper.value(i) + lower.value(i)) / 2);
    return Optional.of(mean);
  }

  /** Where the signal turns back from this side. A plateau turns at its middle. */
  private static int[] turns(double[] signal, int side) {
    int[] turns = new int[signal.length / 2];
    int count = 0;
    int arrived = -1;
    for (int i = 1; i < signal.length; i++) {
      double outwards = side * (signal[i] - signal[i - 1]);
      if (outwards > 0) {
        arrived = i;
      } else if (outwards < 0 && arrived >= 0) {
        turns[count++] = (arrived + i - 1) / 2;
        arrived = -1;
      }
    }
    return Arrays.copyOf(turns, count);
  }

  private static UnivariateFunction envelope(double[] signal, int[] turns, int side) {
    int count = turns.length;
    double[] x = new double[count + 2];
    double[] y = new double[count + 2];
    for (int i = 0; i < count; i++) {
      x[i + 1] = turns[i];
      y[i + 1] = signal[turns[i]];
    }
    int end = signal.length - 1;
    x[count + 1] = end;
    y[0] = atEnd(signal, 0, turns[0], turns[Math.min(1, count - 1)], side);
    y[count + 1] = atEnd(signal, end, turns[count - 1], turns[Math.max(0, count - 2)], side);
    return new SplineInterpolator().interpolate(x, y);
  }

  /**
   * A spline left free swings wildly at the end, just where a forecast looks. So it is pinned to
   * the line through the nearest two turns, or to the signal if that lies further out (Wu and
   * Huang, 2009). The line is followed no further than the turns are apart, since two close turns
   * say little about a distant end.
   */
  private static double atEnd(double[] signal, int end, int near, int far, int side) {
    double reach = near == far ? 0 : Math.min(1, (double) (end - near) / (near - far));
    double onLine = signal[near] + reach * (signal[near] - signal[far]);
    return side * Math.max(side * onLine, side * signal[end]);
  }
}
