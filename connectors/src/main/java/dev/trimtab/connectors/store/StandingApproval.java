package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.mapper.Nested;

/**
 * An approval of later plans, or the request for one.
 *
 * @param id that of the run that asked for it
 * @param terms the scope and bounds as the approver read them
 * @param expiresAt when the request lapses unanswered
 */
public record StandingApproval(
    String id,
    String requester,
    @Nested Scope scope,
    @Nested StandingBounds bounds,
    String terms,
    Instant expiresAt,
    Optional<String> approverGroup,
    Optional<String> approver,
    State state,
    Optional<String> reason) {
  /** {@code REFUSED} covers a request that was rejected, cancelled or left unanswered. */
  public enum State {
    REQUESTED,
    REFUSED,
    GRANTED,
    REVOKED,
    REPLACED
  }

  public boolean isInForceAt(Instant now) {
    return state == State.GRANTED && now.isBefore(bounds.endsAt());
  }
}
