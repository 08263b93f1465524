package dev.trimtab.algorithms.power.hosting;

import dev.trimtab.algorithms.series.Series;
import java.time.Instant;
import java.util.Arrays;

/** Watts or cores now, and at every five minutes of the day before, so that peaks add up truly. */
final class Day {
  private static final int SLOT_SECONDS = 300;
  private static final int SLOTS = 288;

  /** By age. */
  private final double[] slots;

  private Day(double[] slots) {
    this.slots = slots;
  }

  static Day steady(double value) {
    double[] slots = new double[SLOTS];
    Arrays.fill(slots, value);
    return new Day(slots);
  }

  /** A gap holds the value before it. The present stands in for the time before the series. */
  static Day of(double present, Series past, Instant now) {
    Day day = steady(present);
    int at = past.size() - 1;
    for (int age = 1; age < SLOTS; age++) {
      long time = now.getEpochSecond() - (long) age * SLOT_SECONDS;
      while (at >= 0 && past.time(at) > time) {
        at--;
      }
      day.slots[age] = at < 0 ? present : past.value(at);
    }
    return day;
  }

  double now() {
    return slots[0];
  }

  Day plus(double factor, Day other) {
    double[] sum = new double[SLOTS];
    Arrays.setAll(sum, age -> slots[age] + factor * other.slots[age]);
    return new Day(sum);
  }

  /** The third highest value, so that one wild reading closes no host for a day; at least now. */
  double peak() {
    double first = 0;
    double second = 0;
    double third = 0;
    for (double value : slots) {
      if (value > third) {
        third = Math.min(value, second);
        second = Math.max(second, Math.min(value, first));
        first = Math.max(first, value);
      }
    }
    return Math.max(now(), third);
  }
}
