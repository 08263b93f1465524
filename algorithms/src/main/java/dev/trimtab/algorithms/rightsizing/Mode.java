package dev.trimtab.algorithms.rightsizing;

import java.time.Duration;
import java.util.Locale;

/** How closely requests track the load. */
public enum Mode {
  /** Few, lasting changes, sized for the busy hours. */
  STEADY(Duration.ofHours(1)),
  /** Requests that move ahead of the load through the day. */
  FOLLOW(Duration.ofMinutes(5));

  private final Duration cadence;

  Mode(Duration cadence) {
    this.cadence = cadence;
  }

  /** How often a replay plans. A schedule with this period behaves the same. */
  public Duration cadence() {
    return cadence;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
