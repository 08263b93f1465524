package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Resource.MEMORY;

import dev.trimtab.algorithms.series.Envelope;

/**
 * Sizes memory for the day's peaks, and for a weekly job as it comes near. Amounts are in bytes.
 */
final class FollowMemory {
  private static final double HEADROOM_AT_ONE_GIB = 0.21;
  private static final double SAVING_AT_ONE_GIB = 0.3;

  /** A request grows once less than this share of its headroom is left, before it is overrun. */
  private static final double LAST_OF_HEADROOM = 0.5;

  private FollowMemory() {}

  static Estimate estimate(Envelope use, double forecast, SizingPolicy policy) {
    Peaks peaks = new Peaks(use);
    double recent = use.latest(policy.peakWindow()).peak();
    double weekAgo = peaks.aWeekBefore(use.series().lastTime());
    double likely = peaks.likely();
    double floor = Math.max(Math.max(recent, weekAgo), forecast);
    double target =
        Math.max(
            peaks.covering(floor, policy.memory()),
            Peaks.withHeadroom(Math.max(likely, forecast), HEADROOM_AT_ONE_GIB, policy.memory()));
    return new Estimate(
        MEMORY.covering(target),
        MEMORY.covering(
            Math.max(floor + LAST_OF_HEADROOM * (target - floor), policy.memory().minBytes())),
        MEMORY.covering(target + Peaks.rootScaled(SAVING_AT_ONE_GIB, target)),
        MEMORY.covering(floor),
        evidence(Math.max(recent, likely), weekAgo, forecast));
  }

  private static String evidence(double peak, double weekAgo, double forecast) {
    return weekAgo > Math.max(peak, forecast)
        ? "it reached " + MEMORY.usedText(weekAgo) + " at this time a week ago"
        : Peaks.evidence(peak, forecast);
  }
}
