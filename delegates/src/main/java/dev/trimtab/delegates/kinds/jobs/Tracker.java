package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.store.JobEnd;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.Jobs;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.loop.Loop;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Follows the jobs that have left the queue, cancels those that are to be, and learns from ends.
 */
record Tracker(Loop loop, BatchSite site) {
  private static final String NOT_LAUNCHED =
      "Its plan ended before it was launched. Start it again.";

  private record Sighting(StoredJob job, Optional<BatchJob> seen) {
    static Sighting among(Map<String, BatchJob> byId, StoredJob job) {
      return new Sighting(job, job.batchId().map(byId::get).filter(one -> one.hasKey(job.id())));
    }

    Instant end() {
      return seen.flatMap(BatchJob::ended).orElse(Instant.MAX);
    }
  }

  /**
   * Whether the dispatcher has to look after it. Until its plan ends, a matched job is the plan's.
   */
  boolean isDue(StoredJob job, Set<String> openPlans) {
    return job.state().isLaunched()
        || (job.state() == JobState.MATCHED && job.planId().filter(openPlans::contains).isEmpty())
        || (job.state().isQueued() && job.cancellation().isPresent());
  }

  void follow(List<StoredJob> due) {
    due.stream().filter(job -> job.batchId().isEmpty()).forEach(this::takeBack);
    List<StoredJob> sent = due.stream().filter(job -> job.batchId().isPresent()).toList();
    if (sent.isEmpty()) {
      return;
    }
    Map<String, BatchJob> seen =
        site.queue().follow(sent.stream().flatMap(job -> job.batchId().stream()).toList());
    List<Sighting> sightings =
        sent.stream()
            .map(job -> Sighting.among(seen, job))
            .sorted(Comparator.comparing(Sighting::end))
            .toList();
    // What a kill loses here is seen again at the next look.
    loop.store()
        .writeUnflushed(
            () -> {
              sightings.forEach(this::note);
              return true;
            });
    sightings.stream()
        .filter(one -> one.job().cancellation().isPresent())
        .flatMap(one -> one.seen().stream())
        .filter(one -> !one.state().isOver())
        .forEach(this::cancel);
  }

  /**
   * A launch that was refused, or a reply that was lost, leaves a reservation that nobody wants.
   */
  void dropLeftovers(BatchSurvey survey) {
    survey.jobs().stream()
        .filter(seen -> seen.state() == BatchJob.State.HELD)
        .filter(
            seen ->
                seen.key().flatMap(jobs()::find).filter(job -> job.state().isOver()).isPresent())
        .forEach(this::cancel);
  }

  /** For a job that never reached the batch system. */
  private void takeBack(StoredJob job) {
    job.cancellation()
        .ifPresentOrElse(
            cause -> jobs().end(job, new JobEnd(JobState.CANCELLED, cause, now())),
            () -> jobs().requeue(job.id()));
  }

  private void note(Sighting sighting) {
    StoredJob job = sighting.job();
    if (sighting.seen().isEmpty()) {
      String reason =
          "The batch system does not know the job %s, so nobody can tell whether it ran or how it"
              + " ended. It is not run again.";
      jobs()
          .end(
              job,
              new JobEnd(JobState.UNKNOWN, reason.formatted(job.batchId().orElseThrow()), now()));
      return;
    }
    BatchJob seen = sighting.seen().get();
    seen.started()
        .filter(start -> !job.startedAt().equals(Optional.of(start)))
        .ifPresent(start -> jobs().setStart(job.id(), start, seen.nodes().stream().findFirst()));
    if (seen.state().isOver()) {
      end(job, seen);
    } else {
      goOn(job, seen);
    }
  }

  private void goOn(StoredJob job, BatchJob seen) {
    if (job.state() == JobState.MATCHED && seen.state() == BatchJob.State.HELD) {
      jobs().askToCancel(job.id(), NOT_LAUNCHED);
    }
    boolean runs = seen.state() == BatchJob.State.RUNNING;
    JobState state = runs ? JobState.RUNNING : JobState.SUBMITTED;
    Optional<String> reason =
        Optional.of(
            runs
                ? "It runs%s as the job %s.".formatted(where(seen), seen.job().id())
                : "It waits in the batch system as the job %s.%s"
                    .formatted(seen.job().id(), detail(seen)));
    if (state != job.state() || !reason.equals(job.reason())) {
      jobs().move(job, state, reason);
    }
  }

  private void end(StoredJob job, BatchJob seen) {
    Optional<Integer> exitCode = seen.exitCode().stream().boxed().findFirst();
    String code = exitCode.map(" with the exit code %d"::formatted).orElse("");
    String named = "The job " + seen.job().id();
    Instant at = seen.ended().orElseGet(this::now);
    JobEnd end =
        switch (seen.state()) {
          case SUCCEEDED ->
              new JobEnd(
                  JobState.SUCCEEDED, named + " succeeded" + where(seen) + ".", at, exitCode);
          case CANCELLED ->
              new JobEnd(
                  JobState.CANCELLED,
                  job.cancellation()
                      .orElse(named + " was cancelled in the batch system." + detail(seen)),
                  at);
          default ->
              new JobEnd(
                  JobState.FAILED,
                  named + " failed" + where(seen) + code + "." + detail(seen),
                  at,
                  exitCode);
        };
    if (jobs().end(job, end) && end.state() == JobState.SUCCEEDED) {
      jobs()
          .find(job.id())
          .flatMap(StoredJob::finished)
          .ifPresent(new Estimates(site, loop.store())::learn);
    }
  }

  /** As with an undo, only a pause that a person has set holds it back. */
  private void cancel(BatchJob seen) {
    if (loop.store().pauses().current().mode() == Pause.Mode.MANUAL) {
      return;
    }
    try {
      site.queue().cancel(seen.job().id());
    } catch (BatchRefusal refusal) {
      Optional<String> reason = Optional.of("It cannot be cancelled: " + refusal.getMessage());
      seen.key()
          .flatMap(jobs()::find)
          .filter(job -> job.state().isLaunched())
          .ifPresent(job -> jobs().move(job, job.state(), reason));
    }
  }

  private static String where(BatchJob seen) {
    return seen.nodes().isEmpty() ? "" : " on " + String.join(", ", seen.nodes());
  }

  private static String detail(BatchJob seen) {
    return seen.detail().isBlank() ? "" : " The batch system says: " + seen.detail();
  }

  private Instant now() {
    return site.clock().instant();
  }

  private Jobs jobs() {
    return loop.store().jobs();
  }
}
