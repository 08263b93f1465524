package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.store.StoredJob;
import java.util.Optional;

/** The names of what an epoch's actions are about. A job's is also its id for the planners. */
final class Targets {
  static final String ARRIVALS = "arriving jobs";
  static final String CARRIED = "deferred jobs";
  static final String BATTERY = "battery";
  static final String GRID_CHARGING = "grid charging";

  private static final String JOB = "job ";
  private static final String QUEUED = "queued job ";

  private Targets() {}

  static String node(String name) {
    return "node " + name;
  }

  static Job named(BatchJob job) {
    return renamed(job.job(), JOB);
  }

  static Job named(StoredJob job) {
    return renamed(job.order().job(), QUEUED);
  }

  /** Whether it is a job of Trimtab's own queue, and not one of the batch system's users. */
  static boolean isQueued(String target) {
    return target.startsWith(QUEUED);
  }

  /** A job's id in its queue or batch system. */
  static String idOf(String target) {
    return target.substring((isQueued(target) ? QUEUED : JOB).length());
  }

  /** The same job, which can only run on the processors that it asked for. */
  static Job rigid(Job job) {
    return copy(job, job.id(), Optional.empty());
  }

  private static Job renamed(Job job, String prefix) {
    return copy(job, prefix + job.id(), job.scaling());
  }

  private static Job copy(Job job, String id, Optional<Scaling> scaling) {
    return new Job(
        id,
        job.submit(),
        job.processors(),
        job.askedSeconds(),
        job.user(),
        job.type(),
        job.size(),
        job.urgency(),
        job.deadline(),
        scaling);
  }
}
