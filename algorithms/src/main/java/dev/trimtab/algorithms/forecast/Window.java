package dev.trimtab.algorithms.forecast;

import java.util.Arrays;

/**
 * The newest samples of a series as the networks see them: measured from the last value, in units
 * of their own spread, and split into modes. Cores and bytes then look alike.
 */
final class Window {
  /** How many samples are decomposed. */
  static final int SAMPLES = 60;

  /** How many of them a network reads. */
  static final int LENGTH = 20;

  /** Two modes and the residual. In 60 samples, what is slower than that is hardly a swing. */
  static final int PARTS = 3;

  /** Brings most inputs between -1 and 1, where an LSTM tells them apart best. */
  private static final double CHANGES_IN_A_SPREAD = 2;

  /** An LSTM is saturated long before this many spreads. The bound keeps its sums finite. */
  private static final double FURTHEST_INPUT = 1e4;

  /** A jump after a calm can be thousands of spreads, and would drown out all other examples. */
  private static final double FURTHEST_TARGET = 3;

  private final double last;
  private final double spread;
  private final float[][] parts = new float[PARTS][LENGTH];

  /** A shorter history is taken to have been flat before it began. */
  Window(double[] history) {
    double[] samples = new double[SAMPLES];
    Arrays.setAll(samples, i -> history[Math.max(0, history.length - SAMPLES + i)]);
    last = samples[SAMPLES - 1];
    spread = spreadOf(samples);
    if (spread > 0) {
      Arrays.setAll(samples, i -> within(FURTHEST_INPUT, (samples[i] - last) / spread));
      double[][] modes = Emd.decompose(samples, PARTS - 1);
      for (int part = 0; part < PARTS; part++) {
        for (int i = 0; i < LENGTH; i++) {
          parts[part][i] = (float) modes[part][SAMPLES - LENGTH + i];
        }
      }
    }
  }

  /** Changes, not values: an old shift of level says nothing of how far the load will move now. */
  private static double spreadOf(double[] samples) {
    double changes = 0;
    for (int i = SAMPLES - LENGTH + 1; i < SAMPLES; i++) {
      changes += Math.abs(samples[i] - samples[i - 1]);
    }
    return CHANGES_IN_A_SPREAD * changes / (LENGTH - 1);
  }

  /** The end of a mode, or of the residual. */
  float[] part(int index) {
    return parts[index];
  }

  boolean isFlat() {
    return spread == 0;
  }

  /** What the networks should answer if this value follows. */
  float target(double value) {
    return (float) within(FURTHEST_TARGET, (value - last) / spread);
  }

  double unscaled(double scaled) {
    return last + spread * scaled;
  }

  private static double within(double bound, double value) {
    return Math.max(-bound, Math.min(bound, value));
  }
}
