package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.store.JobEnd;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.Jobs;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Loop;
import java.time.Instant;

/**
 * Takes a job out of its queue at once, or leaves it to the dispatcher if it has left the queue.
 */
public final class Cancellation {
  private Cancellation() {}

  /** For a run that ends early. Its cluster may have left the settings. */
  public static void request(Loop loop, Run run, String cause) {
    ClusterTime cluster = loop.clusters().get(run.cluster());
    request(loop.store(), run.id(), cause, cluster == null ? loop.now() : cluster.now());
  }

  /** Does nothing if there is no such job, or it has ended. */
  static void request(Store store, String id, String cause, Instant clusterTime) {
    Jobs jobs = store.jobs();
    store.run(
        () -> {
          if (jobs.askToCancel(id, cause)) {
            jobs.find(id)
                .filter(job -> job.state().isQueued())
                .ifPresent(
                    job -> jobs.end(job, new JobEnd(JobState.CANCELLED, cause, clusterTime)));
          }
        });
  }
}
