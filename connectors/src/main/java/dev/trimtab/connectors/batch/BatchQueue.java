package dev.trimtab.connectors.batch;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;

/**
 * A batch system. A call that gets no answer throws {@code ClusterUnavailableException}, and one
 * that is refused for good throws {@link BatchRefusal}. Every write may be repeated.
 */
public interface BatchQueue {
  /** All nodes, and the jobs that are pending or running. */
  BatchSurvey survey();

  /**
   * Gets an id for a job that does not run yet. Store it, then {@link #launch}: so none runs twice.
   */
  String reserve(Submission submission);

  void launch(String id, Submission submission);

  /**
   * By id, in one call, ended jobs too. One that the system does not know, or has forgotten, is
   * left out.
   */
  Map<String, BatchJob> follow(Collection<String> ids);

  /**
   * For an id of the last few minutes that {@link #follow} has just left out: whether it still
   * awaits its launch. Never so where a reservation can be followed, since the job is then lost.
   */
  default boolean awaitsLaunch(String id) {
    return false;
  }

  /** Does nothing to a job that has ended. */
  void cancel(String id);

  /** Empty for a system that has no start times, whose jobs can only wait in Trimtab. */
  Optional<StartTimes> startTimes();

  /** Empty for a system that cannot power its nodes down. */
  Optional<NodePower> nodePower();

  /** Earliest starts, which the system keeps by itself if Trimtab dies. */
  interface StartTimes {
    /**
     * A time that has come lets it start at once. Returns false if the job is no longer pending.
     */
    boolean setEarliestStart(String id, Instant start);
  }

  /** The system wakes a node by itself when a job needs it. */
  interface NodePower {
    /** A node that has a job is left alone. */
    void sleep(String node);

    void wake(String node);
  }
}
