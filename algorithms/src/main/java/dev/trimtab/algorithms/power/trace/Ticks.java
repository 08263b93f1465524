package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The evenly spaced times at which a trace is read, as the server reads its meters. */
final class Ticks {
  /** How long a reading stands in for missing ones. After that, the VM counts as idle. */
  private static final Duration HOLD = Duration.ofHours(1);

  private static final long USUAL_PERIOD = Duration.ofMinutes(5).toSeconds();

  final long period;
  final long[] times;
  private final long hold;

  /**
   * To the end of the trace, from when each series that starts in its first period has a sample.
   */
  static Ticks fromFirst(Collection<Series> trace) {
    long period = medianStep(trace);
    long[] starts = trace.stream().mapToLong(series -> series.time(0)).sorted().toArray();
    long first =
        Arrays.stream(starts).filter(time -> time < starts[0] + period).max().orElseThrow();
    return new Ticks(trace, period, first, first);
  }

  /** In step with the last sample, and at most so far back. */
  static Ticks toLast(Collection<Series> trace, Duration history) {
    long last = lastSample(trace);
    return new Ticks(trace, medianStep(trace), last, last - history.toSeconds());
  }

  /** Times at which no reading stands are left out, so a stray date costs nothing. */
  private Ticks(Collection<Series> trace, long period, long anchor, long earliest) {
    this.period = period;
    hold = hold(period);
    long end = lastSample(trace) + period - 1;
    LongStream.Builder kept = LongStream.builder();
    long next = earliest;
    for (long sample : sampleTimes(trace, earliest - hold)) {
      long from = Math.max(next, sample);
      next = from + Math.floorMod(anchor - from, period);
      for (; next <= Math.min(end, sample + hold); next += period) {
        kept.add(next);
      }
    }
    times = kept.build().toArray();
  }

  long last() {
    return times[times.length - 1];
  }

  /** The newest sample at each tick, or 0 where none stands. Most series need no copy. */
  Series read(Series samples) {
    Series recent = samples.since(times[0]);
    if (isAtEachTick(recent)) {
      return recent;
    }
    double[] values = new double[times.length];
    int seen = 0;
    for (int tick = 0; tick < times.length; tick++) {
      while (seen < samples.size() && samples.time(seen) <= times[tick]) {
        seen++;
      }
      if (seen > 0 && times[tick] - samples.time(seen - 1) <= hold) {
        values[tick] = samples.value(seen - 1);
      }
    }
    return Series.of(times, values);
  }

  private boolean isAtEachTick(Series samples) {
    return samples.size() == times.length
        && IntStream.range(0, times.length).allMatch(tick -> samples.time(tick) == times[tick]);
  }

  static long hold(long period) {
    return Math.max(HOLD.toSeconds(), period - 1);
  }

  static long lastSample(Collection<Series> trace) {
    return trace.stream().mapToLong(Series::lastTime).max().orElseThrow();
  }

  static long medianStep(Collection<Series> trace) {
    long[] steps = trace.stream().flatMapToLong(one -> one.period().stream()).sorted().toArray();
    return steps.length == 0 ? USUAL_PERIOD : steps[(steps.length - 1) / 2];
  }

  private static long[] sampleTimes(Collection<Series> trace, long since) {
    return trace.stream()
        .flatMapToLong(series -> series.since(since).times())
        .distinct()
        .sorted()
        .toArray();
  }
}
