package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Migration.State;
import java.time.Instant;
import java.util.Optional;

/**
 * A live migration. How it ends is settled when it starts, and only an abort changes that.
 *
 * @param ends empty if it never does by itself
 */
record Trip(
    long id,
    String from,
    String to,
    Instant started,
    Optional<Instant> ends,
    State outcome,
    Optional<String> cause) {
  boolean isOver(Instant time) {
    return ends.filter(end -> !end.isAfter(time)).isPresent();
  }

  boolean hasArrived(Instant time) {
    return outcome == State.COMPLETED && isOver(time);
  }

  Trip cancelled(Instant now) {
    return new Trip(id, from, to, started, Optional.of(now), State.CANCELLED, Optional.empty());
  }

  Migration describe(Instant now) {
    return isOver(now)
        ? new Migration(id, Optional.of(to), outcome, started, cause)
        : new Migration(id, Optional.of(to), State.RUNNING, started, Optional.empty());
  }
}
