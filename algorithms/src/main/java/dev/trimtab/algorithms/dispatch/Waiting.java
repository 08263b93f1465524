package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Job;

/**
 * A job in a queue.
 *
 * @param turn its place in the order of arrival, which no other has
 */
record Waiting(Job job, Need need, int turn) {
  /** A century stands for no limit, and can be added to a time. */
  static final long LONGEST_LIMIT = 100L * 365 * 24 * 3600;

  long limit() {
    return limitOf(job);
  }

  static long limitOf(Job job) {
    return Math.min(job.askedSeconds(), LONGEST_LIMIT);
  }

  /** A job without one comes after all that have one. */
  long deadline() {
    return job.deadline().orElse(Long.MAX_VALUE);
  }

  boolean isUrgent() {
    return job.urgency() > 0;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Waiting waiting && waiting.turn == turn;
  }

  @Override
  public int hashCode() {
    return turn;
  }
}
