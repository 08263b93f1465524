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
    Ending ending,
    Optional<String> cause) {
  enum Ending {
    ARRIVES(State.COMPLETED),
    ARRIVES_EVEN_IF_ABORTED(State.COMPLETED),
    FAILS(State.FAILED),
    BREAKS_THE_VM(State.FAILED),
    CANCELLED(State.CANCELLED);

    private final State state;

    Ending(State state) {
      this.state = state;
    }
  }

  boolean isOver(Instant time) {
    return ends.filter(end -> !end.isAfter(time)).isPresent();
  }

  boolean hasArrived(Instant time) {
    return ending.state == State.COMPLETED && isOver(time);
  }

  boolean hasBrokenTheVm(Instant time) {
    return ending == Ending.BREAKS_THE_VM && isOver(time);
  }

  Trip aborted(Instant now) {
    Ending last = ending == Ending.ARRIVES_EVEN_IF_ABORTED ? ending : Ending.CANCELLED;
    return new Trip(id, from, to, started, Optional.of(now), last, Optional.empty());
  }

  Migration describe(Instant now) {
    return isOver(now)
        ? new Migration(id, Optional.of(to), ending.state, started, cause)
        : new Migration(id, Optional.of(to), State.RUNNING, started, Optional.empty());
  }
}
