package dev.trimtab.algorithms.green.model;

import static dev.trimtab.algorithms.plan.Settings.require;

/**
 * Consecutive slots from a moment on. They begin at multiples of their length in epoch seconds, so
 * no clock change moves one, and the first may be short.
 */
public record Slots(long from, long seconds, int count) {
  public Slots {
    require(seconds >= 1, "slot must be at least a second, got " + seconds);
    require(count >= 1, "count must be 1 or more, got " + count);
  }

  /** Those that cover the time until {@code end}, and at least one. */
  public static Slots covering(long from, long end, long seconds) {
    long count = Math.floorDiv(end - 1, seconds) - Math.floorDiv(from, seconds) + 1;
    return new Slots(from, seconds, Math.toIntExact(Math.max(1, count)));
  }

  public long start(int slot) {
    return Math.max(from, (Math.floorDiv(from, seconds) + slot) * seconds);
  }

  public long end(int slot) {
    return start(slot + 1);
  }

  /** When the last one ends. */
  public long end() {
    return start(count);
  }

  public double hours(int slot) {
    return (end(slot) - start(slot)) / 3600.0;
  }

  /** The start of the slot that holds a time, also past the last one. */
  public long floor(long time) {
    return Math.max(from, Math.floorDiv(time, seconds) * seconds);
  }

  /** It is past the last slot for a time that they do not cover. */
  public int indexOf(long time) {
    return (int) (Math.floorDiv(time, seconds) - Math.floorDiv(from, seconds));
  }
}
