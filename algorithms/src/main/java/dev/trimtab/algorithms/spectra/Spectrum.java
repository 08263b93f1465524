package dev.trimtab.algorithms.spectra;

/**
 * A calibrated spectrum.
 *
 * @param data in the scale's unit; NaN is a blank
 * @param exposure the effective time in seconds
 */
@SuppressWarnings("ArrayRecordComponent")
public record Spectrum(float[] data, Scale scale, Axis axis, double exposure, Quality quality) {
  /** In kelvin on the Ta scale, whatever the scale of the data. */
  public double tsys() {
    return quality.tsys();
  }
}
