package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Envelope;
import java.util.Optional;

/** Trimtab's own rule: requests that last through the busy hours, and change seldom. */
record SteadyRule(SizingPolicy policy) implements Rule {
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
          Estimate estimate =
              switch (resource) {
                case CPU -> SteadyCpu.estimate(use, forecast, policy);
                case MEMORY -> SteadyMemory.estimate(use, forecast, policy);
              };
          return estimate.withoutTrivialChange(resource.of(history.current()));
        });
  }

  @Override
  public Optional<String> reasonToWait(History history, Recommendation recommendation) {
    if (!recommendation.admits(history.current())) {
      return Optional.empty();
    }
    return Optional.of(
        keeps(history.current(), recommendation)
            ? Wording.CLOSE_ENOUGH
            : "Its CPU is in a burst that has not yet lasted long enough to be worth a change.");
  }

  @Override
  public boolean keeps(Resources current, Recommendation recommendation) {
    return recommendation.admits(current) && current.millicores() >= recommendation.cpu().floor();
  }
}
