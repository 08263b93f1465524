package dev.trimtab.algorithms.power.model;

import dev.trimtab.algorithms.series.Series;
import java.util.OptionalDouble;

/**
 * What a host draws, is about to draw and may draw.
 *
 * @param watts the newest reading, corrected for the VMs that have come and gone since
 * @param trusted whether the forecast passed the tolerance
 * @param recent the last day's readings, corrected likewise
 */
public record HostPower(
    double limitWatts,
    double watts,
    OptionalDouble forecastWatts,
    boolean trusted,
    PowerCurve curve,
    Series recent) {
  /** For a host without a past. */
  public HostPower(
      double limitWatts,
      double watts,
      OptionalDouble forecastWatts,
      boolean trusted,
      PowerCurve curve) {
    this(limitWatts, watts, forecastWatts, trusted, curve, Series.of(new long[0], new double[0]));
  }

  /** What to decide on: the forecast if it is trusted, or else the reading. */
  public double expectedWatts() {
    return trusted ? forecastWatts.orElse(watts) : watts;
  }
}
