package dev.trimtab.delegates.kinds.green;

import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.Dispatchers;
import dev.trimtab.connectors.store.Helm;
import dev.trimtab.connectors.store.Jobs;
import java.time.Instant;
import java.util.Optional;

/** Writes when jobs may start: to the batch system, or to Trimtab's own queue. Hold the helm. */
record StartTimes(GreenCluster cluster) {
  /**
   * Never before the job's own earliest start. Returns false if it no longer waits.
   *
   * @param job as it was seen a moment ago
   */
  boolean set(Pending job, long wanted, int processors) {
    long start = Math.max(wanted, job.earliest());
    Helm helm = cluster.helm();
    long submit = job.job().submit();
    Optional<Deferral> earlier = helm.deferral(job.target()).filter(one -> one.submit() == submit);
    Deferral deferral =
        new Deferral(
            job.target(),
            submit,
            earlier.map(Deferral::ownStart).orElse(job.earliest()),
            start,
            job.waitsUntil(),
            false);
    cluster.store().run(() -> helm.put(deferral));
    boolean waits = write(job, start, processors);
    cluster.store().run(() -> helm.put(deferral.landed()));
    return waits;
  }

  /** Lets it start as its owner asked. */
  boolean lift(Pending job) {
    return set(job, job.earliest(), job.job().processors());
  }

  /** From now on these jobs are left alone, whatever their start times become. */
  void giveUpOverruled(Sight sight, EpochLog log) {
    for (Pending job : sight.pending()) {
      if (job.overruled()) {
        cluster
            .helm()
            .deferral(job.target())
            .filter(deferral -> !deferral.overruled())
            .ifPresent(
                deferral -> {
                  cluster.store().run(() -> cluster.helm().put(deferral.givenUp()));
                  log.add("job-left", job.target(), "Someone else has changed its start time.");
                });
      }
    }
  }

  /**
   * Keeps Trimtab's dispatcher off the deferrable jobs that arrive, until a replan has seen them.
   */
  void holdArrivals(Optional<Long> until) {
    Dispatchers dispatchers = cluster.store().dispatchers();
    Optional<Instant> time = until.map(Instant::ofEpochSecond);
    if (!dispatchers
        .arrivalsHeldUntil(cluster.name(), cluster.batch().clock().instant())
        .equals(time)) {
      cluster.store().run(() -> dispatchers.holdArrivals(cluster.name(), time));
    }
  }

  private boolean write(Pending job, long start, int processors) {
    String id = Targets.idOf(job.target());
    Instant time = Instant.ofEpochSecond(start);
    if (!Targets.isQueued(job.target())) {
      return cluster.queue().startTimes().orElseThrow().setEarliestStart(id, time);
    }
    Jobs queue = cluster.store().jobs();
    boolean asAsked = start == job.earliest() && processors == job.job().processors();
    return cluster
        .store()
        .write(() -> asAsked ? queue.release(id) : queue.defer(id, time, processors));
  }
}
