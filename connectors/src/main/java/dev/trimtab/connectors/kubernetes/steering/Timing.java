package dev.trimtab.connectors.kubernetes.steering;

import java.time.Duration;
import java.time.InstantSource;

/**
 * How long steering waits.
 *
 * @param fuse how long a stand-in lives unless Trimtab comes back to it
 * @param scheduling how long the scheduler may go on refusing a stand-in
 */
public record Timing(InstantSource clock, Duration fuse, Duration scheduling) {
  /** Time enough for Trimtab to restart. And the scheduler tries again within 10 s. */
  public static final Timing USUAL =
      new Timing(InstantSource.system(), Duration.ofMinutes(10), Duration.ofSeconds(10));
}
