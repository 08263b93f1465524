package dev.trimtab.connectors.probes;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What a probe saw.
 *
 * @param detail a sentence; for a fault, with the remedy
 */
public record Reading(
    boolean healthy, String detail, Optional<Instant> newestData, Optional<Duration> dataAge) {
  public static Reading up(String detail) {
    return new Reading(true, detail, Optional.empty(), Optional.empty());
  }

  public static Reading down(String detail) {
    return new Reading(false, detail, Optional.empty(), Optional.empty());
  }

  /** Both times are on the cluster's clock. */
  public Reading withData(Instant newest, Instant now) {
    return new Reading(
        healthy, detail, Optional.of(newest), Optional.of(Duration.between(newest, now)));
  }
}
