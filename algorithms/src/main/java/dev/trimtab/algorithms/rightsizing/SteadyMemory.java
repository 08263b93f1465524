package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Resource.MEMORY;

import dev.trimtab.algorithms.series.Envelope;

/** Sizes memory for its peaks. Amounts are in bytes. */
final class SteadyMemory {
  private static final double HEADROOM_AT_ONE_GIB = 0.25;
  private static final double SAVING_AT_ONE_GIB = 1.25;

  /** A request this far over what the week's peak would need is cut, even for a smaller saving. */
  private static final double WEEK_EXCESS = 0.1;

  /** A request grows once less than this share of its headroom is left, before it is overrun. */
  private static final double LAST_OF_HEADROOM = 0.1;

  private SteadyMemory() {}

  static Estimate estimate(Envelope use, double forecast, SizingPolicy sizing) {
    SizingPolicy.Memory policy = sizing.memory();
    Peaks peaks = new Peaks(use);
    double recent = Math.max(use.latest(sizing.peakWindow()).peak(), peaks.weekly());
    double likely = peaks.likely();
    double floor = Math.max(recent, forecast);
    double target =
        Math.max(peaks.covering(floor, policy), withHeadroom(Math.max(likely, forecast), policy));
    double forTheWeek = Math.max(target, withHeadroom(peaks.ofWeek(), policy));
    double most =
        Math.min(
            target + Peaks.rootScaled(SAVING_AT_ONE_GIB, target), forTheWeek * (1 + WEEK_EXCESS));
    return new Estimate(
        MEMORY.covering(target),
        MEMORY.covering(Math.max(floor + LAST_OF_HEADROOM * (target - floor), policy.minBytes())),
        MEMORY.covering(most),
        MEMORY.covering(floor),
        Peaks.evidence(Math.max(recent, likely), forecast));
  }

  private static double withHeadroom(double peak, SizingPolicy.Memory policy) {
    return Peaks.withHeadroom(peak, HEADROOM_AT_ONE_GIB, policy);
  }
}
