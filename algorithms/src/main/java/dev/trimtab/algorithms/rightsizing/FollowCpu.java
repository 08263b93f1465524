package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.rightsizing.Resource.CPU;

import dev.trimtab.algorithms.series.Envelope;
import java.time.Duration;

/** Sizes CPU for the coming half hour. Amounts are in cores. */
final class FollowCpu {
  private static final Duration DAY = Duration.ofDays(1);

  // These three were fitted on the two public traces that docs/rightsizing.md names.
  private static final double NOISE_WEIGHT = 0.45;
  private static final double SHORTFALL_AT_ONE_CORE = 0.17;
  private static final double SAVING_AT_ONE_CORE = 0.1;

  /** The forecast's ten minutes are a third of the half hour that a rise is measured over. */
  private static final double RISE_BEFORE_NEXT_PLANS = 1.0 / 3;

  private FollowCpu() {}

  static Estimate estimate(Envelope use, double forecast, SizingPolicy.Cpu policy) {
    double recent = use.latest(Rise.BEFORE).peak();
    double level = Math.max(recent, forecast);
    Rise rise = Rise.expected(use, level);
    double expected = level + rise.cores();
    double target = expected * (1 + policy.headroom()) + NOISE_WEIGHT * use.latest(DAY).meanStep();
    // The band widens with the root of the size, so a change goes where it gains most.
    double root = Math.sqrt(target);
    double least =
        Math.max(
            target - SHORTFALL_AT_ONE_CORE * root,
            forecast + RISE_BEFORE_NEXT_PLANS * rise.cores());
    return new Estimate(
        request(target, policy),
        request(least, policy),
        request(
            Math.max(target, policy.minMillicores() / 1000.0) + SAVING_AT_ONE_CORE * root, policy),
        CPU.covering(forecast),
        evidence(recent, forecast, rise));
  }

  private static long request(double cores, SizingPolicy.Cpu policy) {
    return Math.max(CPU.covering(cores), policy.minMillicores());
  }

  private static String evidence(double recent, double forecast, Rise rise) {
    String level =
        forecast > recent
            ? "it is forecast to use " + CPU.usedText(forecast)
            : "it used up to " + CPU.usedText(recent) + " in the last hour";
    return rise.cores() == 0
        ? level
        : level + " and rose by " + CPU.usedText(rise.cores()) + " at this time " + rise.when();
  }
}
