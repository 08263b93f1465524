package dev.trimtab.connectors.energy;

import dev.trimtab.algorithms.green.forecast.Outlooks;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.tables.BadInputException;
import dev.trimtab.connectors.tables.FeedFile.Recording;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One feed, loaded no more often than needed. While loading fails, the last good copy serves. */
final class KeptFeed {
  /** {@code problem} says why the last try failed. */
  record Copy(Optional<Recording> recording, Optional<String> problem) {}

  private static final Duration AHEAD = Duration.ofDays(2);
  private static final Duration RETRY = Duration.ofMinutes(1);

  private final FeedSource source;
  private Copy copy = new Copy(Optional.empty(), Optional.empty());
  private String edition = "";
  private Instant tried = Instant.EPOCH;

  KeptFeed(FeedSource source) {
    this.source = source;
  }

  FeedSource source() {
    return source;
  }

  synchronized Copy at(Instant now) {
    String current = source.edition(now);
    boolean retry = copy.problem().isPresent() && !now.isBefore(tried.plus(RETRY));
    if (retry || !current.equals(edition)) {
      copy = load(now);
      edition = current;
      tried = now;
    }
    return copy;
  }

  private Copy load(Instant now) {
    try {
      Recording fresh = source.load(now.minus(Outlooks.MEMORY), now.plus(AHEAD));
      return new Copy(Optional.of(fresh), Optional.empty());
    } catch (BadInputException | ClusterUnavailableException e) {
      String kept = copy.recording().isPresent() ? " The last good copy is used." : "";
      return new Copy(copy.recording(), Optional.of(e.getMessage() + kept));
    }
  }
}
