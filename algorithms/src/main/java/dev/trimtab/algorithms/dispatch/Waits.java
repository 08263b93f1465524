package dev.trimtab.algorithms.dispatch;

/** Sums up what jobs waited. With no job, every figure is 0. */
public final class Waits {
  /** A shorter run counts as this long, or jobs of a second would decide the mean slowdown. */
  private static final double SHORTEST_RUN = 10;

  private int jobs;
  private double slowdowns;
  private double seconds;
  private long longest;

  public void add(long waitSeconds, long runSeconds) {
    jobs++;
    slowdowns +=
        Math.max(1, (waitSeconds + runSeconds) / Math.max(SHORTEST_RUN, (double) runSeconds));
    seconds += (double) waitSeconds;
    longest = Math.max(longest, waitSeconds);
  }

  public int jobs() {
    return jobs;
  }

  /** A job that waits 90 s and runs 30 s has a slowdown of 4. */
  public double meanSlowdown() {
    return slowdowns / Math.max(1, jobs);
  }

  public double meanSeconds() {
    return seconds / Math.max(1, jobs);
  }

  public long longestSeconds() {
    return longest;
  }
}
