package dev.trimtab.algorithms.spectra;

import org.apache.commons.math3.stat.descriptive.rank.Median;

/** Statistics of channels that lines, spikes and blanks do not pull. */
final class Robust {
  /** A normal distribution's sigma over its median absolute deviation. */
  private static final double SIGMA_PER_MAD = 1.4826;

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
    return median(values, values.length / 10, values.length - values.length / 10);
  }

  /**
   * The rms in the inner 80% of the band, from second differences, which cancel slopes and wide
   * lines.
   *
   * @param lag how far apart two channels must be to be independent
   */
  static double noise(double[] values, int lag) {
    double[] bends = new double[Math.max(0, values.length - 2 * lag)];
    for (int i = 0; i < bends.length; i++) {
      bends[i] = Math.abs(values[i] - 2 * values[i + lag] + values[i + 2 * lag]);
    }
    return SIGMA_PER_MAD * level(bends) / Math.sqrt(6);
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
