package dev.trimtab.algorithms.dispatch;

/** One method's queue. A live round makes a new one each time; a replay keeps it. */
interface Policy {
  /** To be told in the order of arrival. The job fits some node when that is empty. */
  void add(Waiting waiting);

  /** Tells of a job that ran before this policy was made. */
  default void found(Running running) {}

  default void ended(Running running, long now) {}

  /**
   * Starts what should start at the floor's time.
   *
   * @return when to ask again even if nothing happens, or {@code Scheduler.NEVER}
   */
  long dispatch(Floor floor);
}
