package dev.trimtab.connectors.simulation.batch;

import dev.trimtab.connectors.batch.BatchJob.OptIn;
import java.time.Duration;
import java.util.Optional;

/**
 * A job that someone submits without Trimtab. It asks for half as much time again as it runs.
 *
 * @param notFor how long after its submission its owner lets it start
 */
public record UserJob(
    String user,
    String type,
    int processors,
    Duration runs,
    Optional<OptIn> optIn,
    Duration notFor) {
  public static UserJob of(int processors, Duration runs) {
    return new UserJob("physics", "analyse", processors, runs, Optional.empty(), Duration.ZERO);
  }

  public UserJob by(String owner, String program) {
    return new UserJob(owner, program, processors, runs, optIn, notFor);
  }

  /** Trimtab may defer it for as long as the site allows. */
  public UserJob optedIn() {
    return new UserJob(
        user, type, processors, runs, Optional.of(new OptIn(Optional.empty())), notFor);
  }

  public UserJob optedIn(Duration startWithin) {
    return new UserJob(
        user, type, processors, runs, Optional.of(new OptIn(Optional.of(startWithin))), notFor);
  }

  public UserJob notFor(Duration wait) {
    return new UserJob(user, type, processors, runs, optIn, wait);
  }
}
