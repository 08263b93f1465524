package dev.trimtab.algorithms.power.model;

import java.util.OptionalDouble;

/**
 * What a host draws, is about to draw and may draw.
 *
 * @param watts the newest reading, corrected for the VMs that have come and gone since
 * @param trusted whether the forecast passed the tolerance
 */
public record HostPower(
    double limitWatts,
    double watts,
    OptionalDouble forecastWatts,
    boolean trusted,
    PowerCurve curve) {
  /** What to decide on: the forecast if it is trusted, or else the reading. */
  public double expectedWatts() {
    return trusted ? forecastWatts.orElse(watts) : watts;
  }
}
