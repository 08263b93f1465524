package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Job;

/**
 * A job that has not started, and when it may. One that must not be deferred has both times alike.
 *
 * @param latestStart its deadline, if it has one, may need an earlier start still
 */
public record Waiting(Job job, long earliestStart, long latestStart) {

  /** If not, a plan changes neither its start nor its processors. */
  public boolean deferrable() {
    return latestStart != earliestStart;
  }
}
