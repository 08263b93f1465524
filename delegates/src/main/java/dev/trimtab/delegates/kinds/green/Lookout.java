package dev.trimtab.delegates.kinds.green;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.store.Deferral;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.kinds.jobs.LastCall;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a cluster's jobs, and tells the start times that Trimtab set from all others. */
record Lookout(GreenCluster cluster) {
  Sight look() {
    BatchSurvey survey = cluster.queue().survey();
    List<StoredJob> own = cluster.store().jobs().open(cluster.name());
    long now = cluster.now();
    Set<String> submitted = own.stream().flatMap(job -> job.batchId().stream()).collect(toSet());
    Map<String, Deferral> deferrals =
        cluster.helm().deferrals(now).stream().collect(toMap(Deferral::target, one -> one));
    List<Pending> pending = new ArrayList<>();
    List<Started> running = new ArrayList<>();
    for (BatchJob job : survey.jobs()) {
      if (job.key().isEmpty() && !submitted.contains(job.job().id())) {
        Job named = Targets.named(job);
        if (isPending(job)) {
          pending.add(pending(job, Optional.ofNullable(deferrals.get(named.id())), now));
        } else {
          running.add(new Started(named, seconds(job.started(), now), named.processors()));
        }
      }
    }
    for (StoredJob job : own) {
      if (job.state().isQueued()) {
        pending.add(pending(job, now));
      } else {
        running.add(
            new Started(Targets.named(job), seconds(job.startedAt(), now), job.processors()));
      }
    }
    return new Sight(now, survey.nodes(), pending, running);
  }

  /** Empty if the job no longer waits. */
  Optional<Pending> find(String target) {
    String id = Targets.idOf(target);
    if (Targets.isQueued(target)) {
      return cluster
          .store()
          .jobs()
          .find(id)
          .filter(job -> job.state().isQueued())
          .map(job -> pending(job, cluster.now()));
    }
    return Optional.ofNullable(cluster.queue().follow(List.of(id)).get(id))
        .filter(Lookout::isPending)
        .map(job -> pending(job, cluster.helm().deferral(target), cluster.now()));
  }

  private static boolean isPending(BatchJob job) {
    return job.state() == BatchJob.State.PENDING || job.state() == BatchJob.State.HELD;
  }

  private Pending pending(BatchJob seen, Optional<Deferral> stored, long now) {
    Job job = Targets.rigid(Targets.named(seen));
    long waitsUntil = Math.max(now, seconds(seen.earliestStart(), now));
    Optional<Deferral> deferral = stored.filter(one -> one.submit() == job.submit());
    Optional<Deferral> standing = deferral.filter(one -> one.explains(waitsUntil, now));
    boolean held = seen.state() == BatchJob.State.HELD;
    // Slurm does not tell the start time of a job that is held.
    boolean told = !held || seen.earliestStart().isPresent();
    return new Pending(
        job,
        held,
        standing.map(one -> Math.max(now, one.ownStart())).orElse(waitsUntil),
        waitsUntil,
        job.processors(),
        seen.optIn().filter(any -> cluster.queue().startTimes().isPresent()),
        // The batch system starts its users' jobs whether or not a change window is open.
        LastCall.of(job, cluster.batch(), List.of()),
        told && deferral.isPresent() && standing.isEmpty());
  }

  private Pending pending(StoredJob seen, long now) {
    Job job = Targets.named(seen);
    return new Pending(
        job,
        seen.state() == JobState.ASKING,
        now,
        Math.max(now, seconds(seen.notBefore(), now)),
        seen.processors(),
        Optional.of(new BatchJob.OptIn(Optional.empty())).filter(any -> seen.order().deferrable()),
        LastCall.of(job, cluster.batch(), cluster.windows()),
        false);
  }

  private static long seconds(Optional<Instant> time, long otherwise) {
    return time.map(Instant::getEpochSecond).orElse(otherwise);
  }
}
