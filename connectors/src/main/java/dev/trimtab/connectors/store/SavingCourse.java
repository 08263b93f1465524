package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.List;

/**
 * How one figure went. Each plan frees or takes against the state before it, so the running sum is
 * a level: what is free at that time, against a cluster that Trimtab had never changed.
 *
 * @param now the level after the latest plan
 * @param mean the level over all the steps, weighted by time
 * @param steps the mean level in each step, oldest first
 */
public record SavingCourse(Balance now, Level mean, List<Level> steps) {
  /** A mean level from a time on. */
  public record Level(Instant from, double promised, double realised) {}
}
