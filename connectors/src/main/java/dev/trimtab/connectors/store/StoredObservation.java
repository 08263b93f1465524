package dev.trimtab.connectors.store;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Optional;

/**
 * The files of a run that are calibrated together, and what has become of them.
 *
 * @param work its files, output and options, as JSON
 * @param attempt the worker's attempt that counts
 * @param findings what that attempt found, as JSON
 * @param output where it was published
 * @param reviewer who accepted or discarded it
 */
public record StoredObservation(
    String id,
    String runId,
    State state,
    String work,
    Optional<String> attempt,
    Optional<String> findings,
    Optional<String> output,
    Optional<String> reviewer,
    Optional<String> reason) {

  /** In the order that they are reached. */
  public enum State {
    /** For a worker, or in its hands. */
    WAITING,
    CALIBRATED,
    DOUBTFUL,
    /** By the check of its quality, or by a reviewer. */
    ACCEPTED,
    PUBLISHED,
    DISCARDED,
    FAILED,
    CANCELLED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
