package dev.trimtab.connectors.store;

import java.util.Optional;
import org.jdbi.v3.core.mapper.Nested;

/**
 * An epoch, and how far it has come.
 *
 * @param plannedAt its last replan; empty if another is due
 * @param spare the processors that this replan keeps awake for jobs to come
 */
public record StoredEpoch(
    @Nested EpochTerm term,
    String runId,
    String cluster,
    State state,
    Optional<Long> beganAt,
    Optional<Long> plannedAt,
    int spare) {
  /** One that is ready has its leave, and has yet to take the cluster over. */
  public enum State {
    PROPOSED,
    READY,
    IN_FORCE,
    ENDED
  }

  public String id() {
    return term.id();
  }
}
