package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.jobs.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A job as its batch system tells of it.
 *
 * @param job with the system's id, and times in epoch seconds
 * @param key that of its {@link Submission}, if Trimtab submitted it
 * @param optIn set if its owner lets Trimtab defer it
 * @param earliestStart set if it may not start before then, whoever said so
 * @param detail the system's word on why it waits or how it ended
 */
public record BatchJob(
    Job job,
    State state,
    Optional<String> key,
    Optional<OptIn> optIn,
    long mebibytes,
    List<String> nodes,
    Optional<Instant> earliestStart,
    Optional<Instant> started,
    Optional<Instant> ended,
    OptionalInt exitCode,
    String detail) {
  /** The time limit of a job that has none. Slurm too takes it for a year. */
  public static final Duration NO_LIMIT = Duration.ofDays(365);

  /** An id proves nothing: Slurm gives it out again after a wrap-around or a loss of its state. */
  public boolean hasKey(String submitted) {
    return key.equals(Optional.of(submitted));
  }

  /** A held job waits for something else than room or time: a release, a launch or another job. */
  public enum State {
    HELD,
    PENDING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    CANCELLED;

    public boolean isOver() {
      return compareTo(RUNNING) > 0;
    }
  }

  /** {@code startWithin} is counted from its submission; empty for the site's own. */
  public record OptIn(Optional<Duration> startWithin) {}
}
