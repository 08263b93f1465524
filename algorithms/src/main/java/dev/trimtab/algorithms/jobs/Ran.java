package dev.trimtab.algorithms.jobs;

/** What became of a job in a replay. */
public record Ran(Job job, long start, long end, int processors) {
  public long waitSeconds() {
    return start - job.submit();
  }
}
