package dev.trimtab.algorithms.green.forecast;

import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.series.Series;
import java.util.Arrays;

/** A series of means, each of which holds for one period or until the next begins. */
public record Feed(Series series, long period) {
  private static final long HOUR = 3600;

  public static Feed of(Series series) {
    return new Feed(series, series.last(200).period().orElse(HOUR));
  }

  /** When the last value stops holding. There must be one. */
  public long end() {
    return series.lastTime() + period;
  }

  /** For each slot, the mean of the part that the feed covers; not a number if there is none. */
  double[] means(Slots slots) {
    double[] sums = new double[slots.count()];
    double[] covered = new double[slots.count()];
    long last = slots.end(slots.count() - 1);
    Series part = series.between(slots.from() - period + 1, last);
    for (int i = 0; i < part.size(); i++) {
      long next = i + 1 < part.size() ? part.time(i + 1) : last;
      long to = Math.min(next, part.time(i) + period);
      long from = Math.max(slots.from(), part.time(i));
      for (int slot = slots.indexOf(from); from < to; slot++) {
        long until = Math.min(to, slots.end(slot));
        sums[slot] += part.value(i) * (until - from);
        covered[slot] += until - from;
        from = until;
      }
    }
    Arrays.setAll(sums, slot -> sums[slot] / covered[slot]);
    return sums;
  }
}
