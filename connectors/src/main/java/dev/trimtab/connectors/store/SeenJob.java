package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.jobs.Job;
import java.util.Optional;

/**
 * A job that an epoch saw. Its id is its target, and times are in epoch seconds.
 *
 * @param processors those that it runs on
 * @param succeeded whether it was seen to end well, and so tells how long such a job takes
 */
public record SeenJob(
    Job job, int processors, Optional<Long> startedAt, Optional<Long> endedAt, boolean succeeded) {
  public String target() {
    return job.id();
  }
}
