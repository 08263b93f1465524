package dev.trimtab.delegates.loop;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Change;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes one kind of change in one cluster. An exception means that the outcome is unknown: the loop
 * tries again later, and polls before it starts anything a second time.
 *
 * <p>The loop calls the methods that end in {@code All}, which answer by target. Override them
 * where many changes cost less than each alone.
 */
public interface Actuator<A> {
  /** Whether the target is as before the change, as after it, or neither. */
  Inspection inspect(Change<A> change);

  /** Asks for the change and returns soon. A second call with the same key must change nothing. */
  Progress start(Change<A> change, String key);

  Progress poll(Change<A> change, String key);

  /** How long a request that has left no trace may still land. It is not repeated that soon. */
  default Duration inFlight() {
    return Duration.ZERO;
  }

  /** Reads the target back, and judges how it has fared since it changed. */
  Verdict verify(Applied<A> applied);

  /**
   * Gives up a change that gets no further. Returns whether its target is now as it was; if not,
   * the change is undone.
   */
  default boolean callOff(Change<A> change, String key) {
    return false;
  }

  /** Starts to take the change back. The loop follows it by polling the inverse. */
  default Progress undo(Change<A> change, String key) {
    return start(change.inverse(), key);
  }

  default Progress pollUndo(Change<A> change, String key) {
    return poll(change.inverse(), key);
  }

  /**
   * What to remember of each target from before its change, to judge the change by. It comes back
   * with each {@link Call} and {@link Applied}. For a change that was handed over, it is asked
   * again on arrival; leave a target out to keep its first answer.
   */
  default Map<String, String> baselines(List<Change<A>> changes) {
    return Map.of();
  }

  default Optional<String> whyIrreversible(Change<A> change) {
    return Optional.empty();
  }

  /** For a change that is in place. Unlike the above, it may depend on the moment. */
  default Optional<String> whyNotUndoNow(Change<A> change) {
    return whyIrreversible(change);
  }

  /** For changes whose watch is over: the targets that they have since harmed, and how. */
  default Map<String, String> laterHarm(List<Applied<A>> changes) {
    return Map.of();
  }

  /** Of changes that were made, those that have since been reverted, or have lapsed. */
  default Map<String, Verdict> laterLoss(List<Change<A>> changes) {
    return Map.of();
  }

  /** Whether changes that disrupt one service are best made, and undone, in one call. */
  default boolean joinsDisruptions() {
    return false;
  }

  default Optional<Handover<A>> handover() {
    return Optional.empty();
  }

  default Map<String, Inspection> inspectAll(List<Change<A>> changes) {
    return changes.stream().collect(toMap(Change::target, this::inspect));
  }

  default Map<String, Progress> startAll(List<Call<A>> calls) {
    return calls.stream().collect(toMap(Call::target, call -> start(call.change(), call.key())));
  }

  /** Unlike {@link #poll}, it may fail a change for harm that it has done since its call. */
  default Map<String, Progress> followAll(List<Call<A>> calls) {
    return calls.stream().collect(toMap(Call::target, call -> poll(call.change(), call.key())));
  }

  default Map<String, Verdict> verifyAll(List<Applied<A>> changes) {
    return changes.stream().collect(toMap(applied -> applied.change().target(), this::verify));
  }

  default Map<String, Progress> undoAll(List<Call<A>> calls) {
    return calls.stream().collect(toMap(Call::target, call -> undo(call.change(), call.key())));
  }
}
