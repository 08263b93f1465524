package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.Arrays;

/** The peaks of memory that both modes size for, in bytes. */
record Peaks(Envelope use) {
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration WEEK = Duration.ofDays(7);
  private static final Duration SAME_TIME_OF_WEEK = Duration.ofMinutes(90);
  private static final double LIKE_LAST_WEEK = 0.9;
  private static final int DAYS_FOR_RECURRENCE = 4;

  /** Times the mean use of a day. */
  private static final double REACH = 1.6;

  /** The last day's peak, or a higher level that two of the last few days reached. */
  double likely() {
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

  double ofWeek() {
    return use.latest(WEEK).peak();
  }

  /** Covers the floor and, since peaks come back, as much of the week's peak as is within reach. */
  double covering(double floor, SizingPolicy.Memory policy) {
    double withinReach = Math.min(ofWeek(), REACH * use.latest(DAY).mean());
    return Math.max(floor, withinReach) * (1 + policy.headroom());
  }

  /** The week's peak if the week before had one like it at that time, as a weekly job does. */
  double weekly() {
    Series week = use.latest(WEEK);
    int highest = 0;
    for (int i = 1; i < week.size(); i++) {
      highest = week.value(i) > week.value(highest) ? i : highest;
    }
    double peak = week.value(highest);
    return aWeekBefore(week.time(highest)) >= LIKE_LAST_WEEK * peak ? peak : 0;
  }

  /** The peak at about this time of the week before. The slack also covers a change of clocks. */
  double aWeekBefore(long time) {
    long then = time - WEEK.toSeconds();
    long slack = SAME_TIME_OF_WEEK.toSeconds();
    return use.series().between(then - slack, then + slack).peak();
  }

  static double withHeadroom(double peak, double shareAtOneGib, SizingPolicy.Memory policy) {
    double headroom = Math.max(rootScaled(shareAtOneGib, peak), policy.headroom() * peak);
    return Math.max(peak + headroom, policy.minBytes());
  }

  /** Small containers vary more for their size: 20% at 1Gi is 40% at 256Mi and 5% at 16Gi. */
  static double rootScaled(double shareAtOneGib, double bytes) {
    return shareAtOneGib * Math.sqrt(bytes * Resources.GIB);
  }

  static String evidence(double peak, double forecast) {
    return forecast > peak
        ? "it is forecast to use " + Resource.MEMORY.usedText(forecast)
        : "it needs room over its peak of recent days, " + Resource.MEMORY.usedText(peak);
  }
}
