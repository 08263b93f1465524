package dev.trimtab.algorithms.power.hosting;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The default: the host that keeps most room under its limit at the last day's peak. What a soft
 * group prefers comes first, but never at the price of a hot spot.
 */
public final class Roomiest implements HostChoice {
  private static final Comparator<Offer> WORST_FIRST =
      Comparator.comparingInt(Offer::liking)
          .thenComparingDouble(offer -> roomWatts(offer) - offer.dormantWatts())
          .thenComparingDouble(offer -> offer.free().vcpus());

  @Override
  public Optional<String> objection(Offer offer) {
    if (offer.wattsAfter() > offer.power().limitWatts()) {
      return Optional.of("would be over its power limit");
    }
    if (roomWatts(offer) < 0) {
      return Optional.of("would be over its power limit at its peak of the last day");
    }
    return offer.coresAfter() > offer.host().cores()
        ? Optional.of("has too few idle cores")
        : Optional.empty();
  }

  @Override
  public Offer best(List<Offer> offers) {
    return Collections.max(offers, WORST_FIRST);
  }

  @Override
  public String why(Offer best) {
    return String.format(
        Locale.ROOT,
        "It adds about %.0f W to %s, which stays %.0f W under its limit of %.0f W at its peak.",
        best.wattsOn(),
        best.host().name(),
        roomWatts(best),
        best.power().limitWatts());
  }

  private static double roomWatts(Offer offer) {
    return offer.power().limitWatts() - offer.peakWatts();
  }
}
