package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Resource.CPU;

import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;

/** Sizes CPU for the coming day's busy hours. Amounts are in cores. */
final class SteadyCpu {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration WEEK = Duration.ofDays(7);
  private static final Duration TREND_WINDOW = Duration.ofHours(4);
  private static final Duration SUSTAINED = Duration.ofMinutes(30);

  // The weights were fitted on the two public traces that docs/rightsizing.md names.
  private static final double WEEK_PERCENTILE = 0.95;
  private static final double WEEK_WEIGHT = 0.3;
  private static final double MAX_WEEK_EXCESS = 0.3;
  private static final double TREND_WEIGHT = 0.5;
  private static final double MAX_TREND = 0.15;
  private static final double NOISE_WEIGHT = 0.75;
  private static final double NOISE_OVER_LAST_HOUR = 0.5;
  private static final double SURGE_HEADROOM = 0.1;
  private static final double TOLERATED_SHORTFALL = 0.115;

  /** Differences under 20m are lost in the noise of an idle container. */
  private static final double NEGLIGIBLE = 0.02;

  private static final double LEAST_SAVING = 0.05;
  private static final double SAVING_AT_ONE_CORE = 0.21;

  private SteadyCpu() {}

  static Estimate estimate(Envelope use, double forecast, SizingPolicy policy) {
    Series day = use.latest(DAY);
    double busy = day.quantile(policy.steady().percentile());
    double noise = day.meanStep();
    double room =
        busy * (policy.cpu().headroom() + TREND_WEIGHT * trend(use.series()))
            + WEEK_WEIGHT * weekExcess(use, busy)
            + NOISE_WEIGHT * noise;
    double expected = busy + Math.max(room, 0);
    double sustained = Math.min(forecast, use.latest(SUSTAINED).quantile(0.5));
    double lastHour = Math.min(forecast, use.latest(HOUR).quantile(0.5));
    double pressing = Math.max(sustained, lastHour + NOISE_OVER_LAST_HOUR * noise);
    double surge = pressing * (1 + Math.max(SURGE_HEADROOM, policy.cpu().headroom())) + NEGLIGIBLE;
    double minimum = policy.cpu().minMillicores() / 1000.0;
    double target = Math.max(Math.max(expected, surge), Math.max(forecast, minimum));
    double least = Math.max(expected * (1 - TOLERATED_SHORTFALL) - NEGLIGIBLE, pressing);
    String evidence =
        forecast == target
            ? "it is forecast to use " + CPU.usedText(forecast)
            : surge > expected && sustained > busy
                ? "it has risen to " + CPU.usedText(sustained)
                : "it uses " + CPU.usedText(busy) + " in its busy hours";
    return new Estimate(
        CPU.covering(target),
        Math.max(CPU.covering(least), policy.cpu().minMillicores()),
        CPU.covering(target + worthwhileSaving(target)),
        CPU.covering(forecast),
        evidence);
  }

  /** How the last hours compare with the same hours yesterday: 0.1 is a tenth busier. */
  private static double trend(Series use) {
    long end = use.lastTime() + 1;
    Series yesterday = hoursBefore(use, end - DAY.toSeconds());
    double usual = yesterday.isEmpty() ? 0 : yesterday.quantile(0.5);
    if (usual == 0) {
      return 0;
    }
    double change = hoursBefore(use, end).quantile(0.5) / usual - 1;
    return Math.min(Math.max(change, -MAX_TREND), MAX_TREND);
  }

  private static Series hoursBefore(Series use, long end) {
    return use.between(end - TREND_WINDOW.toSeconds(), end);
  }

  /** How much busier the week was than the day. It is capped, so that a rare burst adds little. */
  private static double weekExcess(Envelope use, double busy) {
    double excess = use.latest(WEEK).quantile(WEEK_PERCENTILE) - busy;
    return Math.min(Math.max(excess, 0), MAX_WEEK_EXCESS * busy);
  }

  /** Rises with the root of the size: 66m over a target of 100m, 210m over 1 core, 840m over 16. */
  private static double worthwhileSaving(double target) {
    return Math.max(SAVING_AT_ONE_CORE * Math.sqrt(target), LEAST_SAVING);
  }
}
