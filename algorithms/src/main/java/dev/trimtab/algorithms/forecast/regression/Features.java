package dev.trimtab.algorithms.forecast.regression;

import dev.trimtab.algorithms.forecast.features.Example;
import dev.trimtab.algorithms.forecast.features.Past;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Lagged values, and the means of the same minute, hour, weekday and kind of day, in UTC. Stored
 * weights depend on their order.
 */
final class Features {
  static final int SPAN = 300;

  private static final int LAGS = 12;
  private static final int DAYS_IN_A_WEEK = 7;
  private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

  /** A larger row is scaled down to this, so that no spike decides a fit alone. */
  private static final double FURTHEST = 8;

  private final double[] values;
  private final double scale;

  Features(Past past) {
    int hour = Math.max(Example.AHEAD, past.periodsIn(Duration.ofHours(1)));
    int day = Math.max(Example.AHEAD, past.periodsIn(Duration.ofDays(1)));
    DoubleStream.Builder all = DoubleStream.builder();
    IntStream.rangeClosed(1, LAGS).forEach(age -> all.add(past.at(age)));
    for (int step = 1; step <= Example.AHEAD; step++) {
      all.add(past.at(day - step));
      all.add(mean(past, ages(hour - step, hour, 12)));
      all.add(mean(past, ages(day - step, day, DAYS_IN_A_WEEK)));
    }
    all.add(mean(past, ages(DAYS_IN_A_WEEK * day - Example.AHEAD, Math.max(1, hour / 4), 4)));
    boolean weekend = isWeekend(past.time(-1));
    all.add(
        mean(
            past,
            ages(day - 1, day, DAYS_IN_A_WEEK)
                .filter(age -> isWeekend(past.time(age)) == weekend)));
    double[] raw = all.build().toArray();
    scale = Math.max(1, Arrays.stream(raw).map(Math::abs).max().orElseThrow() / FURTHEST);
    values = Arrays.stream(raw).map(value -> value / scale).toArray();
  }

  double[] values() {
    return values;
  }

  /** What a model should answer if this move follows. */
  double target(float move) {
    return Math.max(-FURTHEST, Math.min(FURTHEST, move / scale));
  }

  /** The move that a model's answer stands for. */
  float move(double answer) {
    return (float) (answer * scale);
  }

  private static IntStream ages(int first, int stride, int count) {
    return IntStream.range(0, count).map(i -> first + i * stride);
  }

  /** The last value, which is zero, stands in until the series is that old. */
  private static double mean(Past past, IntStream ages) {
    return ages.filter(past::reaches).mapToDouble(past::at).average().orElse(0);
  }

  /** The epoch began on a Thursday. */
  private static boolean isWeekend(long epochSecond) {
    int sinceThursday = Math.floorMod(Math.floorDiv(epochSecond, DAY_SECONDS), DAYS_IN_A_WEEK);
    return sinceThursday == 2 || sinceThursday == 3;
  }
}
