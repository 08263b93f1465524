package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Ran;

/**
 * When a waiting job is to start, on how many processors, and how long it is expected to run there.
 */
public record Booking(Job job, long start, int processors, long seconds) {
  public long end() {
    return start + seconds;
  }

  public Booking at(long otherStart) {
    return new Booking(job, otherStart, processors, seconds);
  }

  public Ran run() {
    return new Ran(job, start, end(), processors);
  }
}
