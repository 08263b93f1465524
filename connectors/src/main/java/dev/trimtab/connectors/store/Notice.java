package dev.trimtab.connectors.store;

import java.util.Locale;
import java.util.Optional;

/**
 * Something that one channel is to be told. It is put into words when it is sent.
 *
 * @param subject the id of what the event happened to
 * @param topic shared by notices that repeat each other, and so may be sent as one
 * @param attempts how often it has failed
 */
public record Notice(
    String id,
    String channel,
    Event event,
    String subject,
    Optional<String> cluster,
    Optional<String> topic,
    int attempts) {

  /** What there is to tell. */
  public enum Event {
    PLAN_WAITING,
    PLAN_EXPIRING,
    PLAN_ROLLED_BACK,
    MERGE_WAITING,
    UNDO_WAITING,
    STANDING_REQUESTED,
    REVIEW_WAITING,
    PROJECT_WAITING,
    PROJECT_LATE,
    PAUSE_TRIPPED,
    INCIDENT,
    RUN_ENDED;

    /** Whether it asks a group for an answer. */
    public boolean asks() {
      return this == PLAN_WAITING
          || this == PLAN_EXPIRING
          || this == MERGE_WAITING
          || this == UNDO_WAITING
          || this == STANDING_REQUESTED
          || this == REVIEW_WAITING
          || this == PROJECT_WAITING
          || this == PROJECT_LATE;
    }

    /** The public name, such as {@code plan-waiting}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** How it left the queue. */
  public enum End {
    SENT,
    DROPPED,
    GIVEN_UP
  }
}
