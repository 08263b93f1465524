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
  /** Counts are powers, so a row with none above zero is one that the spectrometer dropped. */
  boolean isBlank() {
    return !(seconds > 0 && hasPower(off) && hasPower(onOrOff()));
  }

  private static boolean hasPower(float[] counts) {
    for (float count : counts) {
      if (count > 0) {
        return true;
      }
    }
    return false;
  }

  /** Without a diode, the mean of this and {@code off} is {@code off}. */
  float[] onOrOff() {
    return on == null ? off : on;
  }
}
