package dev.trimtab.algorithms.series;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/**
 * The highest of several series at each moment. They may start and stop at any time, and be sampled
 * at any rate: what is measured here does not depend on either.
 *
 * @param slot the seconds that one sample stands for: the sources' period, from 5 minutes to an
 *     hour
 */
public record Envelope(Series series, long slot) {
  private static final long SHORTEST_SLOT = 300;
  private static final long LONGEST_SLOT = 3600;
  private static final int SAMPLES_FOR_PERIOD = 16;

  /** How one source's samples within a slot become one value. */
  public enum Summary {
    MEAN,
    PEAK
  }

  /** There must be a source, and each must have a sample. */
  public static Envelope of(List<Series> sources, Summary summary) {
    long period = 0;
    for (Series source : sources) {
      period = Math.max(period, source.last(SAMPLES_FOR_PERIOD).period().orElse(0));
    }
    long slot = Math.min(Math.max(period, SHORTEST_SLOT), LONGEST_SLOT);
    boolean slotted = sources.size() == 1 && period >= slot;
    return new Envelope(slotted ? sources.get(0) : merged(sources, slot, summary), slot);
  }

  /** How much time the samples stand for. Gaps do not count. */
  public Duration coverage() {
    return Duration.ofSeconds(series.size() * slot);
  }

  /** The newest samples that cover so much time, reaching further back to make up for gaps. */
  public Series latest(Duration span) {
    if (series.isEmpty()) {
      return series;
    }
    Series byCount = series.last((int) Math.min(span.toSeconds() / slot, series.size()));
    Series byTime = series.since(series.lastTime() - span.toSeconds() + 1);
    return byCount.size() > byTime.size() ? byCount : byTime;
  }

  /** What comes before {@link #latest}. */
  public Envelope withoutLatest(Duration span) {
    return series.isEmpty() ? this : new Envelope(series.before(latest(span).time(0)), slot);
  }

  private static Series merged(List<Series> sources, long slot, Summary summary) {
    // Slots count back from the newest sample, so that the newest slot is a whole one.
    long end = sources.stream().mapToLong(Series::lastTime).max().orElseThrow();
    long start = sources.stream().mapToLong(source -> source.time(0)).min().orElseThrow();
    double[] highest = new double[Math.toIntExact((end - start) / slot + 1)];
    Arrays.fill(highest, Double.NEGATIVE_INFINITY);
    long firstSlotEnd = end - (highest.length - 1) * slot;
    for (Series source : sources) {
      int i = 0;
      while (i < source.size()) {
        int index = highest.length - 1 - (int) ((end - source.time(i)) / slot);
        long slotEnd = firstSlotEnd + index * slot;
        int first = i;
        double sum = 0;
        double peak = Double.NEGATIVE_INFINITY;
        for (; i < source.size() && source.time(i) <= slotEnd; i++) {
          sum += source.value(i);
          peak = Math.max(peak, source.value(i));
        }
        highest[index] =
            Math.max(highest[index], summary == Summary.MEAN ? sum / (i - first) : peak);
      }
    }
    return withoutEmptySlots(highest, firstSlotEnd, slot);
  }

  private static Series withoutEmptySlots(double[] slots, long firstTime, long slot) {
    long[] times = new long[slots.length];
    double[] values = new double[slots.length];
    int count = 0;
    for (int i = 0; i < slots.length; i++) {
      if (slots[i] > Double.NEGATIVE_INFINITY) {
        times[count] = firstTime + i * slot;
        values[count++] = slots[i];
      }
    }
    return Series.of(Arrays.copyOf(times, count), Arrays.copyOf(values, count));
  }
}
