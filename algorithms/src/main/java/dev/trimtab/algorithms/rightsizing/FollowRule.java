package dev.trimtab.algorithms.rightsizing;

import java.time.Duration;
import java.util.Optional;

/** Requests that move ahead of the load. */
record FollowRule(SizingPolicy policy) implements Rule {
  private static final Duration RECENT = Duration.ofHours(2);
  private static final double HEADROOM = 1.15;
  private static final double WASTEFUL = 1.5;

  @Override
  public Optional<String> objection(History history) {
    return history.whyTooShort();
  }

  @Override
  public Recommendation recommend(History history, Forecasts forecasts) {
    double forecast = forecasts.highest(history, Resource.CPU);
    double need = Math.max(forecast, history.worst(Resource.CPU).latest(RECENT).peak());
    long target = Math.max(Resource.CPU.covering(HEADROOM * need), policy.cpu().minMillicores());
    long floor = Resource.CPU.covering(forecast);
    return new Recommendation(
        new Estimate(
            target,
            Math.max(floor, policy.cpu().minMillicores()),
            (long) (WASTEFUL * target),
            floor,
            "it may soon use " + Resource.CPU.usedText(need)),
        SteadyMemory.estimate(
            history.worst(Resource.MEMORY), forecasts.highest(history, Resource.MEMORY), policy));
  }

  @Override
  public Optional<String> reasonToWait(History history, Recommendation recommendation) {
    return Optional.of("Its requests are close enough to what it needs.")
        .filter(reason -> keeps(history.current(), recommendation));
  }

  @Override
  public boolean keeps(Resources current, Recommendation recommendation) {
    return recommendation.admits(current);
  }
}
