package dev.trimtab.connectors.store;

import java.util.Locale;

/** Where a job of the stored queue stands. */
public enum JobState {
  /** No standing approval covers it, so it waits for a person. */
  ASKING,
  WAITING,
  /** It has a node and a plan, which has yet to launch it. */
  MATCHED,
  SUBMITTED,
  RUNNING,
  SUCCEEDED,
  FAILED,
  REJECTED,
  CANCELLED,
  /** The batch system has forgotten it, so it may or may not have run. */
  UNKNOWN;

  public boolean isQueued() {
    return this == ASKING || this == WAITING;
  }

  public boolean isLaunched() {
    return this == SUBMITTED || this == RUNNING;
  }

  public boolean isOver() {
    return compareTo(RUNNING) > 0;
  }

  /** The public name, such as {@code waiting}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
