package dev.trimtab.algorithms.spectra;

/** Measures the system temperature from the step that the noise diode makes. */
final class Diode {
  /** The Tsys of an integration whose diode shows no step. */
  static final double DEAD = Double.POSITIVE_INFINITY;

  /** A step within so many standard errors of zero is noise. */
  private static final double SIGNIFICANT = 5;

  private Diode() {}

  /**
   * Tsys in kelvin, over the inner 80% of the band: NaN for a blank integration, or {@link #DEAD}.
   *
   * @param samples the independent samples in each channel: bandwidth times exposure
   */
  static double tsys(float[] off, float[] on, double tcal, double samples) {
    int first = off.length / 10;
    // One channel longer than a symmetric range, as in GBTIDL.
    int last = Math.min(off.length - first, off.length - 1);
    double offSum = 0;
    double stepSum = 0;
    int offs = last - first + 1;
    int steps = offs;
    for (int channel = first; channel <= last; channel++) {
      double level = off[channel];
      double step = on[channel] - level;
      if (Double.isFinite(step)) {
        offSum += level;
        stepSum += step;
      } else {
        steps--;
        if (Double.isFinite(level)) {
          offSum += level;
        } else {
          offs--;
        }
      }
    }
    double relativeStep = (stepSum / steps) / (offSum / offs);
    if (!Double.isFinite(relativeStep)) {
      return Double.NaN;
    }
    double error = 2 / Math.sqrt(samples * steps);
    return relativeStep > SIGNIFICANT * error ? tcal / relativeStep + tcal / 2 : DEAD;
  }
}
