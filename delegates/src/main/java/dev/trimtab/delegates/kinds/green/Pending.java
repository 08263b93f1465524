package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.delegates.kinds.jobs.LastCall;
import java.time.Duration;
import java.util.Optional;

/**
 * A job that has not started. Times are in epoch seconds, and none is before the look at it.
 *
 * @param blocked whether it waits for something else than room or time, such as a release
 * @param earliest when it could start if Trimtab let it
 * @param waitsUntil when it can start as things stand
 * @param processors those that it would run on as things stand
 * @param optIn set if Trimtab may defer it
 * @param overruled whether someone else has changed the start time that Trimtab gave it
 */
record Pending(
    Job job,
    boolean blocked,
    long earliest,
    long waitsUntil,
    int processors,
    Optional<BatchJob.OptIn> optIn,
    LastCall lastCall,
    boolean overruled) {
  String target() {
    return job.id();
  }

  /** Whether Trimtab makes it wait, or has resized it. */
  boolean isDeferred() {
    return waitsUntil > earliest || processors != job.processors();
  }

  boolean hasTheTermsOf(Pending other) {
    return blocked == other.blocked
        && optIn.equals(other.optIn)
        && job.deadline().equals(other.job.deadline())
        && job.askedSeconds() == other.job.askedSeconds();
  }

  /** {@code within} is the longest wait, in seconds, if its owner names none. */
  Optional<Long> latestStart(long within) {
    return optIn
        .filter(any -> !overruled)
        .map(terms -> job.submit() + terms.startWithin().map(Duration::toSeconds).orElse(within))
        .map(latest -> Math.max(earliest, lastCall.by(latest)));
  }
}
