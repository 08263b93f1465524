package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Job;

/**
 * When a waiting job is to start, on how many processors, and how long it is expected to run there.
 */
public record Booking(Job job, long start, int processors, long seconds) {
  public long end() {
    return start + seconds;
  }
}
