package dev.trimtab.algorithms.forecast.emd;

import java.util.Optional;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** Empirical mode decomposition (Huang and others, 1998). It sees nothing but its argument. */
public final class Emd {
  private static final int MOST_SIFTS = 10;

  /** A mode is done when the mean of its envelopes holds at most this share of its energy. */
  private static final double SETTLED = 0.01;

  private Emd() {}

  /**
   * So many modes, the fastest first, and then the residual. They add up to the signal. A mode that
   * the signal does not have is all zeros.
   */
  public static double[][] decompose(double[] signal, int modes) {
    double[][] parts = new double[modes + 1][];
    double[] rest = signal.clone();
    for (int i = 0; i < modes; i++) {
      parts[i] = fastestMode(rest);
      rest = MathArrays.ebeSubtract(rest, parts[i]);
    }
    parts[modes] = rest;
    return parts;
  }

  private static double[] fastestMode(double[] signal) {
    double[] mode = signal;
    for (int sift = 0; sift < MOST_SIFTS; sift++) {
      Optional<double[]> mean = Envelopes.mean(mode);
      if (mean.isEmpty()) {
        return sift == 0 ? new double[signal.length] : mode;
      }
      mode = MathArrays.ebeSubtract(mode, mean.get());
      if (StatUtils.sumSq(mean.get()) <= SETTLED * StatUtils.sumSq(mode)) {
        break;
      }
    }
    return mode;
  }
}
