package dev.trimtab.algorithms.projects;

import java.time.Instant;

/**
 * One line of a project's history.
 *
 * @param by a login, or empty for Trimtab itself
 * @param stage for a review, {@code mentor} or the reviewing body; else empty
 */
public record ProjectEvent(Instant at, Kind kind, String by, String stage, String comment) {
  public enum Kind {
    SUBMITTED,
    /** One reviewer's approval. */
    ENDORSED,
    RETURNED,
    REJECTED,
    /** The last review has passed. */
    APPROVED,
    GRANTED,
    WITHDRAWN,
    REPORTED,
    CANCELLED
  }
}
