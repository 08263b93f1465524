package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.mapper.Nested;

/**
 * A job of the stored queue, and how far it has come. Times are on its cluster's clock.
 *
 * @param reason why it waits or how it ended; empty until the dispatcher has seen it as it is
 * @param notBefore set while it is deferred
 * @param processors what it is to run on; those that it asked for, unless it was rescaled
 * @param readyAt since when it has waited for room alone, and not for a person or its time
 * @param admittedBy the plan in which a person approved it
 * @param planId the plan that submits it
 * @param batchId the batch system's, from before its launch
 * @param cancellation why it is to be cancelled
 */
public record StoredJob(
    @Nested JobTicket order,
    JobState state,
    Optional<String> reason,
    Optional<Instant> notBefore,
    int processors,
    Optional<Instant> readyAt,
    Optional<String> admittedBy,
    Optional<String> planId,
    Optional<String> node,
    Optional<String> batchId,
    Optional<String> cancellation,
    Optional<Instant> startedAt,
    Optional<Instant> endedAt,
    Optional<Integer> exitCode) {

  public String id() {
    return order.id();
  }

  public boolean isDeferredAt(Instant now) {
    return notBefore.filter(now::isBefore).isPresent();
  }

  /** Empty unless it was seen to start and to end. */
  public Optional<Long> seconds() {
    return startedAt.flatMap(start -> endedAt.map(end -> Duration.between(start, end).toSeconds()));
  }

  /** Its run time as it would have been on the processors that it asked for: at least a second. */
  public Optional<Finished> finished() {
    Job job = order.job();
    double stretch =
        job.scaling().map(law -> law.stretch(job.processors(), processors)).orElse(1.0);
    return seconds().map(ran -> new Finished(job, Math.max(1, Math.round(ran / stretch))));
  }
}
