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

  /** The VPA's own threshold. The wider band would keep a small worker at its largest size. */
  private static final double SAVING_OF_WORKERS = 0.1;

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
    return around(
        target,
        floor,
        Peaks.rootScaled(SAVING_AT_ONE_GIB, target),
        policy,
        evidence(Math.max(recent, likely), weekAgo, forecast));
  }

  /** A heavier file waits until there is room, so the day's peak need not be kept free for it. */
  static Estimate ofWorkers(Envelope use, double forecast, SizingPolicy policy) {
    double recent = use.latest(Rise.BEFORE).peak();
    double floor = Math.max(recent, forecast);
    double target = Peaks.withHeadroom(floor, HEADROOM_AT_ONE_GIB, policy.memory());
    return around(
        target,
        floor,
        SAVING_OF_WORKERS * target,
        policy,
        forecast > recent
            ? Peaks.evidence(recent, forecast)
            : "it used up to "
                + MEMORY.usedText(recent)
                + " in the last hour, and no heavier file waits");
  }

  private static Estimate around(
      double target, double floor, double leastSaving, SizingPolicy policy, String evidence) {
    return new Estimate(
        MEMORY.covering(target),
        MEMORY.covering(
            Math.max(floor + LAST_OF_HEADROOM * (target - floor), policy.memory().minBytes())),
        MEMORY.covering(target + leastSaving),
        MEMORY.covering(floor),
        evidence);
  }

  private static String evidence(double peak, double weekAgo, double forecast) {
    return weekAgo > Math.max(peak, forecast)
        ? "it reached " + MEMORY.usedText(weekAgo) + " at this time a week ago"
        : Peaks.evidence(peak, forecast);
  }
}
