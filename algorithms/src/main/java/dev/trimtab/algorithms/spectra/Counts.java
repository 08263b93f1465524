package dev.trimtab.algorithms.spectra;

import org.jspecify.annotations.Nullable;

/**
 * One integration of one scan, as the spectrometer counted it. The arrays are only read, and not
 * kept.
 *
 * @param off with the diode off
 * @param on with the diode on, or null if it did not fire
 * @param seconds the exposure of both together
 */
@SuppressWarnings("ArrayRecordComponent")
public record Counts(float[] off, float @Nullable [] on, double seconds) {
  /** Without a diode, the mean of this and {@code off} is {@code off}. */
  float[] onOrOff() {
    return on == null ? off : on;
  }
}
