package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Change;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes one kind of change in one cluster. An exception means that the outcome is unknown: the loop
 * tries again later, and polls before it starts anything a second time.
 */
public interface Actuator<A> {
  /** Whether the target is as before the change, as after it, or neither. */
  Inspection inspect(Change<A> change);

  /** Asks for the change and returns soon. A second call with the same key must change nothing. */
  Progress start(Change<A> change, String key);

  Progress poll(Change<A> change, String key);

  /** Reads the target back, and judges how it has fared since it changed. */
  Verdict verify(Applied<A> applied);

  /** Starts to take the change back. The loop follows it by polling the inverse. */
  default Progress undo(Change<A> change, String key) {
    return start(change.inverse(), key);
  }

  default Optional<String> whyIrreversible(Change<A> change) {
    return Optional.empty();
  }

  /** For changes whose watch is over: the targets that they have since harmed, and how. */
  default Map<String, String> laterHarm(List<Applied<A>> changes) {
    return Map.of();
  }
}
