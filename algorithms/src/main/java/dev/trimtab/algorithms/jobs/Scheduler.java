package dev.trimtab.algorithms.jobs;

/**
 * Decides when jobs start. It learns a run time only when the job ends, so it cannot look ahead.
 */
public interface Scheduler {
  long NEVER = Long.MAX_VALUE;

  /** The processors, as a scheduler may use them at one moment. */
  interface Machine {
    int free();

    void start(Job job, int processors);
  }

  void arrived(Job job);

  void ended(Started started, long now);

  /**
   * Called once all ends and arrivals of a moment are told.
   *
   * @return the later time at which to call it again even if nothing happens, or {@link #NEVER}
   */
  long decide(long now, Machine machine);
}
