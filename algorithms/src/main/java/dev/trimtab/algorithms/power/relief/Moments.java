package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A few hundred past times, at which many series are looked up. */
final class Moments {
  /** How long a sample stands for what follows it. */
  private static final long STANDS_FOR = Duration.ofHours(1).toSeconds();

  private static final int SAMPLES_FOR_PERIOD = 6;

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
    double samplesPerSecond = 1.0 / series.last(SAMPLES_FOR_PERIOD).period().orElse(STANDS_FOR);
    int index = last;
    int stepsBack = 0;
    for (int moment = 0; moment < ages.length; moment++) {
      long time = newest - ages[moment];
      // Samples are nearly evenly spaced, so this guess is right unless a gap lies between.
      int steps = (int) ((ages[moment] - 0.5) * samplesPerSecond + 1);
      index = Math.max(0, index - (steps - stepsBack));
      stepsBack = steps;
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
