package dev.trimtab.algorithms.forecast.lstm;

import dev.trimtab.algorithms.forecast.emd.Emd;
import java.util.Arrays;

/**
 * The newest samples of a series as the networks see them: measured from the last value, in units
 * of their usual change, with outliers drawn in, and split into modes. Cores and bytes then look
 * alike.
 */
final class Window {
  /** How many samples a network reads. */
  static final int LENGTH = 20;

  /** How many samples show a series' traits: two days of five-minute ones. */
  static final int HISTORY = 576;

  static final int TRAITS = 3;

  /** How many samples are decomposed. */
  private static final int SAMPLES = 60;

  /** Brings most inputs between -1 and 1, where an LSTM tells them apart best. */
  private static final double CHANGES_IN_A_SPREAD = 2;

  /** A load that mostly stands still has a median change of zero. */
  private static final double LEAST_SHARE_OF_MEAN_CHANGE = 0.1;

  /** On the logarithmic scale, so about 20,000 spreads. It keeps every sum finite. */
  private static final double FURTHEST = 10;

  private final double last;
  private final double spread;
  private final float[][] parts;
  private final float[] context;

  /**
   * A short history is taken to have been flat before it began.
   *
   * @param parts how many modes, plus one for the residual
   * @param hints what else the networks are told
   */
  Window(double[] history, int parts, float[] hints) {
    double[] samples = new double[SAMPLES];
    Arrays.setAll(samples, i -> history[Math.max(0, history.length - SAMPLES + i)]);
    this.last = samples[SAMPLES - 1];
    this.spread = spreadOf(samples);
    this.parts = new float[parts][LENGTH];
    this.context = Arrays.copyOf(hints, hints.length + TRAITS);
    if (spread > 0) {
      Arrays.setAll(samples, i -> scaled(samples[i]));
      double[][] modes = Emd.decompose(samples, parts - 1);
      for (int part = 0; part < parts; part++) {
        for (int i = 0; i < LENGTH; i++) {
          this.parts[part][i] = (float) modes[part][SAMPLES - LENGTH + i];
        }
      }
      System.arraycopy(traits(history), 0, context, hints.length, TRAITS);
    }
  }

  /** By the median change, or one spike would magnify the networks' errors long after it. */
  private static double spreadOf(double[] samples) {
    double[] changes = new double[LENGTH - 1];
    Arrays.setAll(
        changes, age -> Math.abs(samples[SAMPLES - 1 - age] - samples[SAMPLES - 2 - age]));
    Arrays.sort(changes);
    double least = LEAST_SHARE_OF_MEAN_CHANGE * Arrays.stream(changes).sum() / changes.length;
    return CHANGES_IN_A_SPREAD * Math.max(changes[changes.length / 2], least);
  }

  /**
   * A window cannot show whether a jump is a spike or a new level, but the series' past can. The
   * constants bring the usual values of each trait between -1 and 1.
   */
  private float[] traits(double[] history) {
    double change = meanChange(history, 1);
    // Changes over two steps are as large as over one where they revert, and twice that in a trend.
    double persistence = meanChange(history, 2) / change;
    double height = Math.log1p(Math.abs(last) / spread);
    double unrest = Math.log(spread / CHANGES_IN_A_SPREAD / change);
    return new float[] {
      (float) bounded(3 * (persistence - 1.2)),
      (float) bounded(height / 2 - 1),
      (float) bounded(unrest / 2)
    };
  }

  private static double meanChange(double[] history, int steps) {
    double sum = 0;
    for (int i = 1; i < history.length; i++) {
      sum += Math.abs(history[i] - history[Math.max(0, i - steps)]);
    }
    return sum / (history.length - 1);
  }

  /** The end of a mode, or of the residual. */
  float[] part(int index) {
    return parts[index];
  }

  /** The inputs that stay the same all through the window: the hints and the traits. */
  float[] context() {
    return context;
  }

  boolean isFlat() {
    return spread == 0;
  }

  /** Nearly linear within a spread of the last value, and logarithmic beyond. */
  double scaled(double value) {
    return bounded(Math.copySign(Math.log1p(Math.abs(value - last) / spread), value - last));
  }

  double unscaled(double scaled) {
    return last + spread * Math.copySign(Math.expm1(Math.abs(bounded(scaled))), scaled);
  }

  private static double bounded(double value) {
    return Double.isNaN(value) ? 0 : Math.max(-FURTHEST, Math.min(FURTHEST, value));
  }
}
