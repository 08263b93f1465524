package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * How far the coming half hour's peak of CPU is likely to pass the last hour's.
 *
 * @param when ends a sentence, such as "on earlier days"
 */
record Rise(double cores, String when) {
  /** An hour holds every phase of an hourly job. */
  static final Duration BEFORE = Duration.ofHours(1);

  /** Time for a few plans, should one be late or its step be capped. */
  private static final Duration AHEAD = Duration.ofMinutes(30);

  private static final int DAYS = 7;

  /** A single day is no pattern, so its rise counts only if it is this share of the load. */
  private static final double LEAST_WEEKLY_RISE = 0.5;

  /** Leaves room for a busier day, but not for a job that has started early to start again. */
  private static final double MOST_OF_EARLIER_PEAK = 1.25;

  /** What most of the last seven days did at this time, or a large rise a week ago. */
  static Rise expected(Envelope use, double level) {
    double[] daily =
        IntStream.rangeClosed(1, DAYS)
            .mapToObj(days -> daysAgo(days, use, level))
            .flatMapToDouble(OptionalDouble::stream)
            .sorted()
            .toArray();
    double usual = daily.length == 0 ? 0 : daily[(daily.length - 1) / 2];
    double weekly = daysAgo(DAYS, use, level).orElse(0);
    return weekly > Math.max(usual, LEAST_WEEKLY_RISE * level)
        ? new Rise(weekly, "a week ago")
        : new Rise(usual, "on earlier days");
  }

  /** Empty if there was a gap then. */
  private static OptionalDouble daysAgo(int days, Envelope use, double level) {
    long then = use.series().lastTime() + 1 - Duration.ofDays(days).toSeconds();
    Series before = use.series().between(then - BEFORE.toSeconds(), then);
    Series ahead = use.series().between(then, then + Math.max(AHEAD.toSeconds(), use.slot()));
    if (before.isEmpty() || ahead.isEmpty()) {
      return OptionalDouble.empty();
    }
    double rise =
        Math.min(ahead.peak() - before.peak(), MOST_OF_EARLIER_PEAK * ahead.peak() - level);
    return OptionalDouble.of(Math.max(rise, 0));
  }
}
