package dev.trimtab.algorithms.series;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;
import org.apache.commons.math3.stat.descriptive.rank.Percentile.EstimationType;
import org.apache.commons.math3.stat.ranking.NaNStrategy;

/** Values at rising times, in epoch seconds. A gap is a missing sample, never a zero. */
public final class Series {
  private final long[] times;
  private final double[] values;
  private final int from;
  private final int to;

  private Series(long[] times, double[] values, int from, int to) {
    this.times = times;
    this.values = values;
    this.from = from;
    this.to = to;
  }

  /** Keeps the arrays without copying them, so the caller must not change them afterwards. */
  public static Series of(long[] times, double[] values) {
    if (times.length != values.length) {
      throw new IllegalArgumentException(times.length + " times for " + values.length + " values");
    }
    for (int i = 1; i < times.length; i++) {
      if (times[i] <= times[i - 1]) {
        throw new IllegalArgumentException("Time " + times[i] + " follows " + times[i - 1]);
      }
    }
    return new Series(times, values, 0, times.length);
  }

  public int size() {
    return to - from;
  }

  public boolean isEmpty() {
    return to == from;
  }

  public long time(int index) {
    return times[from + Objects.checkIndex(index, size())];
  }

  public double value(int index) {
    return values[from + Objects.checkIndex(index, size())];
  }

  /** A view of the samples strictly before the time. */
  public Series before(long time) {
    return new Series(times, values, from, firstAtOrAfter(time));
  }

  /** A view of the samples at or after the time. */
  public Series since(long time) {
    return new Series(times, values, firstAtOrAfter(time), to);
  }

  /** A view of the samples from the start to just before the end. */
  public Series between(long start, long end) {
    return since(start).before(end);
  }

  /** A view of the newest samples, at most so many. */
  public Series last(int count) {
    return new Series(times, values, Math.max(from, to - count), to);
  }

  /** A copy of the values. */
  public double[] values() {
    return Arrays.copyOfRange(values, from, to);
  }

  /** The time of the newest sample, which must exist. */
  public long lastTime() {
    return time(size() - 1);
  }

  /** The largest value, or zero if there is none above it. */
  public double peak() {
    double peak = 0;
    for (int i = from; i < to; i++) {
      if (values[i] > peak) {
        peak = values[i];
      }
    }
    return peak;
  }

  /** There must be a sample. */
  public double mean() {
    return StatUtils.sum(values, from, size()) / size();
  }

  /** How far a sample is from the one before, on average: high for a jumpy load. */
  public double meanStep() {
    double steps = 0;
    for (int i = from + 1; i < to; i++) {
      steps += Math.abs(values[i] - values[i - 1]);
    }
    return steps / Math.max(size(), 1);
  }

  /** The value at this share of the way through the sorted values, interpolated linearly. */
  public double quantile(double share) {
    return new Percentile()
        .withEstimationType(EstimationType.R_7)
        .withNaNStrategy(NaNStrategy.FIXED)
        .evaluate(values, from, size(), 100 * share);
  }

  /** The median step in seconds, the lower of two middle ones; empty under two samples. */
  public OptionalLong period() {
    if (size() < 2) {
      return OptionalLong.empty();
    }
    long[] steps = new long[size() - 1];
    Arrays.setAll(steps, i -> times[from + i + 1] - times[from + i]);
    Arrays.sort(steps);
    return OptionalLong.of(steps[(steps.length - 1) / 2]);
  }

  public LongStream times() {
    return Arrays.stream(times, from, to);
  }

  private int firstAtOrAfter(long time) {
    if (isEmpty() || time > times[to - 1]) {
      return to;
    }
    int found = Arrays.binarySearch(times, from, to, time);
    return found >= 0 ? found : -found - 1;
  }
}
