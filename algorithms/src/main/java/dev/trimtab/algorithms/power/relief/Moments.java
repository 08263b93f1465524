package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A few hundred past times, at which many series are looked up. */
final class Moments {
  /** How long a sample stands for what follows it. */
  private static final long STANDS_FOR = Duration.ofHours(1).toSeconds();

  private final long newest;

  /** Rising, so that a series is walked once, backwards. */
  private final long[] ages;

  Moments(long newest, LongStream ages) {
    this.newest = newest;
    this.ages = ages.sorted().toArray();
  }

  int indexOf(long age) {
    return Arrays.binarySearch(ages, age);
  }

  /** NaN where the series has no sample. */
  float[] valuesOf(Series series) {
    float[] values = new float[ages.length];
    int last = series.size() - 1;
    double samplesPerSecond = last / (double) Math.max(1, series.lastTime() - series.time(0));
    int index = last;
    for (int moment = 0; moment < ages.length; moment++) {
      long time = newest - ages[moment];
      // Samples are nearly evenly spaced, so a guess lands within a step or two.
      long behind = Math.max(0, series.time(index) - time);
      index = Math.max(0, index - (int) (behind * samplesPerSecond + 0.99));
      while (index < last && series.time(index + 1) <= time) {
        index++;
      }
      while (index > 0 && series.time(index) > time) {
        index--;
      }
      long age = time - series.time(index);
      values[moment] = age >= 0 && age <= STANDS_FOR ? (float) series.value(index) : Float.NaN;
    }
    return values;
  }
}
