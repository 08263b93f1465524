package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.SeenJob;
import dev.trimtab.connectors.store.StoredJob;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps when jobs came, started and ended: for the realised saving, estimates and forecasts. */
record Chronicle(GreenCluster cluster) {
  /** Writes only what has changed. Returns the waiting jobs that it had not seen before. */
  List<Pending> note(Sight sight) {
    Map<String, SeenJob> gone = new HashMap<>();
    cluster.sightings().open().forEach(job -> gone.put(job.target(), job));
    List<Pending> newcomers =
        sight.pending().stream().filter(job -> !gone.containsKey(job.target())).toList();
    List<SeenJob> changed = new ArrayList<>();
    for (SeenJob job : asSeen(sight)) {
      if (!job.equals(gone.remove(job.target()))) {
        changed.add(job);
      }
    }
    changed.addAll(ended(gone.values(), sight.now()));
    if (!changed.isEmpty()) {
      cluster.store().run(() -> cluster.sightings().put(changed));
    }
    return newcomers;
  }

  private static List<SeenJob> asSeen(Sight sight) {
    return Stream.concat(
            sight.pending().stream()
                .map(one -> open(one.job(), one.processors(), Optional.empty())),
            sight.running().stream()
                .map(one -> open(one.job(), one.processors(), Optional.of(one.start()))))
        .toList();
  }

  private static SeenJob open(Job job, int processors, Optional<Long> start) {
    return new SeenJob(job, processors, start, Optional.empty(), false);
  }

  private List<SeenJob> ended(Collection<SeenJob> gone, long now) {
    List<String> ids =
        gone.stream()
            .map(SeenJob::target)
            .filter(target -> !Targets.isQueued(target))
            .map(Targets::idOf)
            .toList();
    Map<String, BatchJob> known = ids.isEmpty() ? Map.of() : cluster.queue().follow(ids);
    List<SeenJob> ended = new ArrayList<>();
    for (SeenJob job : gone) {
      String id = Targets.idOf(job.target());
      Optional<SeenJob> told =
          Targets.isQueued(job.target())
              ? cluster.store().jobs().find(id).map(own -> asTold(job, own))
              : Optional.ofNullable(known.get(id)).map(other -> asTold(job, other));
      ended.add(told.orElseGet(() -> forgotten(job, now)));
    }
    return ended;
  }

  private static SeenJob asTold(SeenJob job, StoredJob told) {
    return new SeenJob(
        job.job(),
        told.processors(),
        told.startedAt().map(Instant::getEpochSecond),
        told.endedAt().map(Instant::getEpochSecond),
        told.state() == JobState.SUCCEEDED);
  }

  private static SeenJob asTold(SeenJob job, BatchJob told) {
    return new SeenJob(
        job.job(),
        job.processors(),
        told.started().map(Instant::getEpochSecond),
        told.ended().map(Instant::getEpochSecond),
        told.state() == BatchJob.State.SUCCEEDED);
  }

  /** Nobody knows when it ended, only that it was by now and within its time limit. */
  private static SeenJob forgotten(SeenJob job, long now) {
    long limit = job.job().secondsOn(job.processors(), job.job().askedSeconds());
    long end = job.startedAt().map(start -> Math.min(now, start + limit)).orElse(now);
    return new SeenJob(job.job(), job.processors(), job.startedAt(), Optional.of(end), false);
  }
}
