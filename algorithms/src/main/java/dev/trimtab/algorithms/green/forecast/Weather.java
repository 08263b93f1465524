package dev.trimtab.algorithms.green.forecast;

import java.util.Arrays;

/**
 * Carries a feed's departure from its usual day forward. Prices are published a day ahead and fall
 * with sun and wind, so they serve as a weather forecast, as far as the past bears that out.
 */
final class Weather {
  /** Of the panels' peak: below it, at dawn and dusk, the sun says little of the sky. */
  private static final double DIM = 0.01;

  private static final double RECENT_HOURS = 12;

  private final double[] dearness;

  /** {@code dearness} has, for each step, how far prices are above the usual, from -1 to 1. */
  private Weather(double[] dearness) {
    this.dearness = dearness;
  }

  static Weather unknown(int steps) {
    return new Weather(new double[steps]);
  }

  /** A spike counts little more than a high price, as it says no more of the weather. */
  static Weather toldBy(Course price, double[] completed) {
    double[] excess = new double[completed.length];
    Arrays.setAll(excess, step -> completed[step] - price.usual(step));
    double spread = Math.sqrt(Arrays.stream(excess).map(one -> one * one).average().orElse(0));
    return new Weather(
        Arrays.stream(excess).map(one -> spread > 0 ? Math.tanh(one / spread / 2) : 0).toArray());
  }

  /** Clouds take a share of the usual sun. */
  double[] sun(Course sun) {
    double[] excess = sun.fadedMeans(sun::excess, RECENT_HOURS);
    double[] usual = sun.fadedMeans(sun::usual, RECENT_HOURS);
    return LeadRegression.complete(
        sun,
        (last, step) -> {
          double scale = sun.usual(step);
          return new double[] {
            scale * sun.excess(last) / (Math.max(0, sun.usual(last)) + DIM),
            scale * excess[last] / (Math.max(0, usual[last]) + DIM / 5),
            scale * dearness[last],
            scale * dearness[step]
          };
        },
        lead -> new double[] {fade(lead, 6), fade(lead, 36) - fade(lead, 6), 0, 0},
        100);
  }

  /** For prices and carbon, which also have a week. */
  double[] level(Course course) {
    double[] recent = course.fadedMeans(course::excess, RECENT_HOURS);
    int hour = course.stepsIn(1);
    int week = course.stepsIn(7 * 24);
    return LeadRegression.complete(
        course,
        (last, step) ->
            new double[] {
              course.excess(last),
              recent[last],
              orZero(course.excess(last) - course.excess(last - hour)),
              orZero(course.excess(step - week)),
              dearness[last],
              dearness[step]
            },
        lead -> new double[] {fade(lead, 20), 0, 0, 0, 0, 0},
        20);
  }

  private static double fade(double leadHours, double lastingHours) {
    return Math.exp(-leadHours / lastingHours);
  }

  private static double orZero(double excess) {
    return Double.isNaN(excess) ? 0 : excess;
  }
}
