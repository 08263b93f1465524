package dev.trimtab.algorithms.spectra;

import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Statistics of channels that lines, spikes and blanks do not pull. */
final class Robust {
  /** A normal distribution's sigma over its median absolute deviation. */
  private static final double SIGMA_PER_MAD = 1.4826;

  /** So many channels give the noise to 2%, and more would cost as much as the calibration. */
  private static final int SAMPLE = 4096;

  private Robust() {}

  /** Of the values in a range that are not NaN; NaN if there are none. The range may overhang. */
  static double median(double[] values, int from, int to) {
    int first = Math.max(0, from);
    int end = Math.min(values.length, to);
    double[] known = new double[Math.max(0, end - first)];
    int count = 0;
    for (int i = first; i < end; i++) {
      if (!Double.isNaN(values[i])) {
        known[count++] = values[i];
      }
    }
    return new Median().evaluate(known, 0, count);
  }

  /** The median of the inner 80% of the band. */
  static double level(double[] values) {
    return innerMedian(values.length, channel -> values[channel]);
  }

  private static double innerMedian(int length, IntToDoubleFunction value) {
    int first = length / 10;
    int span = length - 2 * first;
    double[] sample = new double[Math.min(span, SAMPLE)];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = value.applyAsDouble(first + (int) ((long) i * span / sample.length));
    }
    return median(sample, 0, sample.length);
  }

  /**
   * The rms in the inner 80% of the band, from second differences, which cancel slopes and wide
   * lines.
   *
   * @param lag how far apart two channels must be to be independent
   */
  static double noise(double[] values, int lag) {
    double bend =
        innerMedian(
            Math.max(0, values.length - 2 * lag),
            i -> Math.abs(values[i] - 2 * values[i + lag] + values[i + 2 * lag]));
    return SIGMA_PER_MAD * bend / Math.sqrt(6);
  }

  /** The rms of deviations from zero. */
  static double sigma(double[] deviations) {
    double[] sizes = new double[deviations.length];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = Math.abs(deviations[i]);
    }
    return SIGMA_PER_MAD * median(sizes, 0, sizes.length);
  }
}
