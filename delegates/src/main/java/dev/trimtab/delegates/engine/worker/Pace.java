package dev.trimtab.delegates.engine.worker;

import java.time.Duration;

/**
 * A worker's times.
 *
 * @param lock how long a dead worker's task waits; a live one renews it three times as often
 * @param idle the longest wait between two looks for a task
 * @param retry how long a failed task waits, and the thread that failed rests
 */
public record Pace(Duration lock, Duration idle, Duration retry) {
  public static final Pace USUAL =
      new Pace(Duration.ofSeconds(30), Duration.ofSeconds(1), Duration.ofSeconds(20));
}
