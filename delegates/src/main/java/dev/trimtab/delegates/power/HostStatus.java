package dev.trimtab.delegates.power;

import dev.trimtab.connectors.store.PowerReadings;
import dev.trimtab.connectors.store.PowerReadings.Attempt;
import java.util.Optional;

/**
 * A host as it was last read. It has either watts and their source, or a reason.
 *
 * @param ageSeconds since the last try, on the cluster's clock
 */
public record HostStatus(
    String host,
    double limitWatts,
    Optional<Double> watts,
    Optional<String> source,
    Optional<String> whyUnknown,
    long ageSeconds) {
  /** Two rounds may go missing, as they may for a plan. */
  private static final long MOST_SECONDS = 3 * PowerReadings.PERIOD;

  static HostStatus of(Attempt last, CloudSite site) {
    double limit = site.ratings().limitWatts(last.host());
    long age = Math.max(0, site.clock().instant().getEpochSecond() - last.triedAt());
    if (age <= MOST_SECONDS) {
      return new HostStatus(last.host(), limit, last.watts(), last.source(), last.whyUnread(), age);
    }
    String why = "No node has read it for %d minutes. See the server's log.".formatted(age / 60);
    return new HostStatus(
        last.host(), limit, Optional.empty(), Optional.empty(), Optional.of(why), age);
  }
}
