package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.mapper.Nested;

/**
 * A stored plan, without its actions.
 *
 * @param standingId the standing approval that covers it
 * @param oneWave whether all its actions start together
 * @param instanceId the process instance that carries it out
 * @param reason what it waits for, or how it ended
 */
public record Plan(
    String id,
    @Nested Origin origin,
    Optional<String> standingId,
    boolean oneWave,
    String summary,
    Instant createdAt,
    Instant expiresAt,
    Optional<String> instanceId,
    Optional<String> approverGroup,
    PlanState state,
    Optional<String> reason) {
  public String cluster() {
    return origin.scope().cluster();
  }

  public String kind() {
    return origin.scope().kind();
  }

  public boolean hasExpiredAt(Instant now) {
    return !now.isBefore(expiresAt);
  }
}
