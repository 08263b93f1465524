package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Saving;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.mapper.Nested;

/**
 * An action and how far it has come.
 *
 * @param inHand whether it belongs to the wave that is being carried out
 * @param accepted the latest call that the cluster said was under way; it is never made again
 * @param handover empty unless it is people who carry it out, as by merging a patch
 * @param undoCause why it has to be undone, until that is dealt with
 * @param laterHarm what went wrong after it was verified
 * @param startedAt when Trimtab called the cluster; empty if it never did
 * @param changedAt cluster time of its latest start, arrival or undo
 * @param baseline what the actuator noted about the target before the change
 * @param product what the actuator said that the change made
 * @param reached the furthest that it has come since {@code changedAt}
 * @param reachedAt cluster time from which it has got no further, if later than {@code changedAt}
 */
public record JournalEntry(
    String planId,
    @Nested PlannedAction action,
    ActionState state,
    Optional<String> reason,
    boolean inHand,
    Optional<Call> accepted,
    Optional<Handover> handover,
    Optional<String> undoCause,
    Optional<String> laterHarm,
    List<Saving> realised,
    Optional<Instant> startedAt,
    Optional<Instant> failedAt,
    Optional<Instant> changedAt,
    Optional<String> baseline,
    Optional<String> product,
    long reached,
    Optional<Instant> reachedAt) {
  /** What Trimtab asks of a cluster. */
  public enum Call {
    START,
    UNDO
  }

  /** Whether people have yet done what the latest call asked of them. */
  public enum Handover {
    AWAITED,
    ARRIVED
  }

  public boolean isAwaited() {
    return handover.equals(Optional.of(Handover.AWAITED));
  }

  public boolean hasAccepted(Call call) {
    return accepted.equals(Optional.of(call));
  }

  /** Whether it, or its undo, has been handed over and has not arrived. */
  public boolean waitsForPeople() {
    return isAwaited() && (state == ActionState.APPLYING || awaitsUndo());
  }

  public int number() {
    return action.number();
  }

  public String target() {
    return action.target();
  }

  /** A failed action may have taken effect too; only a look at its target tells. */
  public boolean mayBeInPlace() {
    return state.isInPlace() || (state == ActionState.FAILED && changedAt.isPresent());
  }

  /** Whether Trimtab itself made the change, and has not undone it. */
  public boolean wasApplied() {
    return startedAt.isPresent() && mayBeInPlace();
  }

  public boolean awaitsUndo() {
    return undoCause.isPresent() && (state.isInPlace() || state == ActionState.APPLYING);
  }

  /** Whether it failed before the cluster took any of it. */
  public boolean wasRefused() {
    return state == ActionState.FAILED && accepted.isEmpty() && changedAt.isEmpty();
  }

  /** What to tell people: its reason, unless Trimtab is busy undoing it. */
  public Optional<String> status() {
    return awaitsUndo() && !isAwaited() ? undoCause.map("Being undone. "::concat) : reason;
  }

  /** Whether the process that carries out its plan still has to look at it. */
  public boolean isAttended() {
    return inHand && (state.isOpen() || awaitsUndo() || couldNotBeUndone());
  }

  public boolean couldNotBeUndone() {
    return undoCause.isPresent() && state == ActionState.FAILED;
  }
}
