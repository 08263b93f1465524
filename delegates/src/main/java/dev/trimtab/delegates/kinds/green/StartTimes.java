package dev.trimtab.delegates.kinds.green;

import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.Dispatchers;
import dev.trimtab.connectors.store.Helm;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Store;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Writes when jobs may start: to the batch system, or to Trimtab's own queue. Hold the helm. */
record StartTimes(GreenCluster cluster) {
  /** A step hands the helm back after writing for this long, and the next goes on. */
  private static final Duration WRITING = Duration.ofSeconds(15);

  /** A start that is wanted for a job. */
  record Move(Pending job, long start, int processors) {
    /** No later than {@code latest}, and on no fewer processors than its deadline allows. */
    static Move within(long latest, Pending job, long wanted, int processors) {
      long start = Math.min(wanted, latest);
      return new Move(
          job, start, job.lastCall().processorsAt(Math.max(start, job.earliest()), processors));
    }

    /** Lets it start as its owner asked. */
    static Move lifting(Pending job) {
      return new Move(job, job.earliest(), job.job().processors());
    }

    /** From when it matters whether this was written. */
    long firstFelt() {
      return Math.min(start, job.waitsUntil());
    }
  }

  /** Returns false if some are left for another look. */
  boolean move(List<Move> moves, EpochLog log, String why) {
    Instant stop = log.wall().instant().plus(WRITING);
    boolean all = true;
    for (Move move : moves) {
      if (log.wall().instant().isAfter(stop)
          || cluster.store().pauses().current().mode() == Pause.Mode.MANUAL) {
        return false;
      }
      // Its owner may have changed it since it was seen.
      Optional<Pending> job =
          new Lookout(cluster).find(move.job().target()).filter(one -> !one.overruled());
      if (job.isPresent() && job.get().hasTheTermsOf(move.job())) {
        record(job.get(), move, log, why);
      } else {
        all &= job.isEmpty();
      }
    }
    return all;
  }

  /**
   * Never before the job's own earliest start.
   *
   * @param job as it was seen a moment ago
   */
  void set(Pending job, long wanted, int processors) {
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
    write(job, start, processors);
    cluster.store().run(() -> helm.put(deferral.landed()));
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

  private void record(Pending job, Move move, EpochLog log, String why) {
    long start = Math.max(move.start(), job.earliest());
    boolean resized = move.processors() != job.job().processors();
    String terms =
        "It may start at %s%s."
            .formatted(
                Words.time(start),
                resized ? ", on " + Words.count(move.processors(), "processor") : "");
    log.write(
        start > job.earliest() ? "job-deferred" : "job-released",
        job.target(),
        Words.sentences(why, terms),
        () -> set(job, start, move.processors()));
  }

  /** It does nothing to a job that has started meanwhile. */
  private void write(Pending job, long start, int processors) {
    String id = Targets.idOf(job.target());
    Instant time = Instant.ofEpochSecond(start);
    Store store = cluster.store();
    if (!Targets.isQueued(job.target())) {
      cluster.queue().startTimes().orElseThrow().setEarliestStart(id, time);
    } else if (start == job.earliest() && processors == job.job().processors()) {
      store.run(() -> store.jobs().release(id));
    } else {
      store.run(() -> store.jobs().defer(id, time, processors));
    }
  }
}
