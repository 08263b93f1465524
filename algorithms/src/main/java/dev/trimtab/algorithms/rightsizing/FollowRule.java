package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Envelope;
import java.util.Optional;

/** Trimtab's rule for follow mode: requests that move ahead of the load. */
record FollowRule(SizingPolicy policy) implements Rule {
  /** A request that the load has outrun grows to cover this share of what may come next. */
  private static final double UPPER_SHARE = 0.95;

  @Override
  public Optional<String> objection(History history) {
    return history.whyTooShort();
  }

  @Override
  public Recommendation recommend(History history, Forecasts forecasts) {
    return Recommendation.of(
        resource -> {
          Envelope use = history.worst(resource);
          double forecast = forecasts.highest(history, resource);
          long current = resource.of(history.current());
          Estimate estimate =
              switch (resource) {
                case CPU -> FollowCpu.estimate(use, forecast, policy.cpu());
                case MEMORY ->
                    history.hasQueue()
                        ? FollowMemory.ofWorkers(use, forecast, policy)
                        : FollowMemory.estimate(use, forecast, policy);
              };
          if (estimate.admits(current)) {
            // Lowering memory is the riskiest change, so it never just rides along with CPU.
            return (resource == Resource.MEMORY ? estimate.noLowerThan(current) : estimate)
                .withoutTrivialChange(current);
          }
          boolean outrun = current > 0 && current < resource.covering(forecast);
          return outrun
              ? atLeastUpper(
                  estimate, resource, forecast + Forecasts.margin(history, resource, UPPER_SHARE))
              : estimate;
        });
  }

  @Override
  public Optional<String> reasonToWait(History history, Recommendation recommendation) {
    return keeps(history.current(), recommendation)
        ? Optional.of(Wording.CLOSE_ENOUGH)
        : Optional.empty();
  }

  @Override
  public boolean keeps(Resources current, Recommendation recommendation) {
    return recommendation.admits(current);
  }

  /** It stops short of what the next plan would find wasteful. */
  private static Estimate atLeastUpper(Estimate estimate, Resource resource, double upper) {
    long target = Math.min(resource.covering(upper), estimate.most());
    return target <= estimate.target()
        ? estimate
        : new Estimate(
            target,
            estimate.least(),
            estimate.most(),
            estimate.floor(),
            "it may soon use up to " + resource.usedText(upper));
  }
}
