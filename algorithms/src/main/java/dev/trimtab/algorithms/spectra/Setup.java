package dev.trimtab.algorithms.spectra;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a spectrum was taken, from its first signal row. The names are those of SDFITS. What the file
 * lacks is NaN, empty or null.
 *
 * @param time DATE-OBS
 */
public record Setup(
    int channels,
    String ctype1,
    double crval1,
    double crpix1,
    double cdelt1,
    double restfreq,
    double freqres,
    String veldef,
    double vframe,
    @Nullable Instant time,
    Pointing pointing,
    @Nullable Site site) {

  /** A channel's noise bandwidth in Hz. */
  double resolution() {
    return freqres > 0 ? freqres : Math.abs(cdelt1);
  }

  /** The least distance at which channels share no noise: 1, or 3 after Hanning smoothing. */
  int independentLag() {
    double width = resolution() / Math.abs(cdelt1);
    return (int) Math.min(channels, Math.max(1, Math.round(2 * width - 1)));
  }
}
