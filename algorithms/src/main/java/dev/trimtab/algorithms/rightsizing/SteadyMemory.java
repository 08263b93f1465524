package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Resource.MEMORY;

import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;

/** Sizes memory for its peaks. Amounts are in bytes. */
final class SteadyMemory {
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration WEEK = Duration.ofDays(7);
  private static final Duration SAME_TIME_OF_WEEK = Duration.ofMinutes(90);
  private static final double LIKE_LAST_WEEK = 0.9;
  private static final int DAYS_FOR_RECURRENCE = 4;
  private static final double HEADROOM_AT_ONE_GIB = 0.29;
  private static final double SAVING_AT_ONE_GIB = 1.25;

  /** A request this far over what the week's peak would need is cut, even for a smaller saving. */
  private static final double WEEK_EXCESS = 0.1;

  /** A request grows once less than this share of its headroom is left, before it is overrun. */
  private static final double LAST_OF_HEADROOM = 0.1;

  private SteadyMemory() {}

  static Estimate estimate(Envelope use, double forecast, SizingPolicy sizing) {
    SizingPolicy.Memory policy = sizing.memory();
    double recent = Math.max(use.latest(sizing.peakWindow()).peak(), weeklyPeak(use));
    double likely = likelyPeak(use);
    double floor = Math.max(recent, forecast);
    double target =
        Math.max(floor * (1 + policy.headroom()), withHeadroom(Math.max(likely, forecast), policy));
    double forTheWeek = Math.max(target, withHeadroom(use.latest(WEEK).peak(), policy));
    double most =
        Math.min(target + rootScaled(SAVING_AT_ONE_GIB, target), forTheWeek * (1 + WEEK_EXCESS));
    double peak = Math.max(recent, likely);
    return new Estimate(
        MEMORY.covering(target),
        MEMORY.covering(Math.max(floor + LAST_OF_HEADROOM * (target - floor), minimum(policy))),
        MEMORY.covering(most),
        MEMORY.covering(floor),
        forecast > peak
            ? "it is forecast to use " + MEMORY.usedText(forecast)
            : "it peaked at " + MEMORY.usedText(peak));
  }

  /** The last day's peak, or a higher level that two of the last few days reached. */
  private static double likelyPeak(Envelope use) {
    double[] daily = new double[DAYS_FOR_RECURRENCE];
    Envelope earlier = use;
    for (int day = 0; day < daily.length; day++) {
      daily[day] = earlier.latest(DAY).peak();
      earlier = earlier.withoutLatest(DAY);
    }
    double lastDay = daily[0];
    Arrays.sort(daily);
    return Math.max(lastDay, daily[daily.length - 2]);
  }

  /** The week's peak if the week before had one like it at that time, as a weekly job does. */
  private static double weeklyPeak(Envelope use) {
    Series week = use.latest(WEEK);
    int highest = 0;
    for (int i = 1; i < week.size(); i++) {
      highest = week.value(i) > week.value(highest) ? i : highest;
    }
    long aWeekEarlier = week.time(highest) - WEEK.toSeconds();
    long slack = SAME_TIME_OF_WEEK.toSeconds();
    double earlier = use.series().since(aWeekEarlier - slack).before(aWeekEarlier + slack).peak();
    return earlier >= LIKE_LAST_WEEK * week.value(highest) ? week.value(highest) : 0;
  }

  private static double withHeadroom(double peak, SizingPolicy.Memory policy) {
    double headroom = Math.max(rootScaled(HEADROOM_AT_ONE_GIB, peak), policy.headroom() * peak);
    return Math.max(peak + headroom, minimum(policy));
  }

  private static double minimum(SizingPolicy.Memory policy) {
    return (double) policy.minMebibytes() * Resources.MIB;
  }

  /** Small containers vary more for their size: 29% at 1Gi is 58% at 256Mi and 7% at 16Gi. */
  private static double rootScaled(double shareAtOneGib, double bytes) {
    return shareAtOneGib * Math.sqrt(bytes * Resources.GIB);
  }
}
