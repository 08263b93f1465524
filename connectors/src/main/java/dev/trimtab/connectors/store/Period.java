package dev.trimtab.connectors.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** A stretch of time that ends now, and the steps that savings are kept in for it. */
public enum Period {
  HOUR(Duration.ofHours(1), Duration.ofSeconds(5)),
  DAY(Duration.ofDays(1), Duration.ofMinutes(5)),
  MONTH(Duration.ofDays(30), Duration.ofHours(1)),
  ALL(Duration.ofDays(100 * 365), Duration.ofDays(1));

  private final Duration length;
  private final Duration step;

  Period(Duration length, Duration step) {
    this.length = length;
    this.step = step;
  }

  public Duration step() {
    return step;
  }

  Instant start(Instant now) {
    return stepOf(now.minus(length));
  }

  /** The start of the step that a time lies in. Days are those of UTC. */
  Instant stepOf(Instant time) {
    return Instant.ofEpochSecond(
        Math.floorDiv(time.getEpochSecond(), step.toSeconds()) * step.toSeconds());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
