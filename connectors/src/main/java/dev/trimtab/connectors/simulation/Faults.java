package dev.trimtab.connectors.simulation;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What goes wrong with calls to a simulated cluster. None of it outlives the process. */
public final class Faults {
  private static final String NO_ANSWER = "The simulated cluster did not answer";

  private final AtomicInteger failingCalls = new AtomicInteger();
  private final AtomicInteger failingWrites = new AtomicInteger();
  private final AtomicInteger lostReplies = new AtomicInteger();
  private volatile Duration beforeWrite = Duration.ZERO;
  private volatile Duration afterWrite = Duration.ZERO;
  private volatile Optional<Path> outageFile = Optional.empty();

  Faults() {}

  /** The next calls, reads too, fail without acting. A count of zero ends a fault. */
  public void failNextCalls(int count) {
    failingCalls.set(count);
  }

  /** The next writes fail without acting, while reads still work. */
  public void failNextWrites(int count) {
    failingWrites.set(count);
  }

  /** The next writes act, and then fail. */
  public void loseNextReplies(int count) {
    lostReplies.set(count);
  }

  /** Every write waits so long, in wall time, before it acts and before it replies. */
  public void delayWrites(Duration before, Duration after) {
    beforeWrite = before;
    afterWrite = after;
  }

  /**
   * Every call fails while the file exists, so that an outage can be brought about from outside.
   */
  public void failWhileExists(Path file) {
    outageFile = Optional.of(file);
  }

  /** Throws if the call is to fail. */
  public void onCall() {
    if (outageFile.filter(Files::exists).isPresent()) {
      throw new ClusterUnavailableException(NO_ANSWER);
    }
    failIfDue(failingCalls, NO_ANSWER);
  }

  public <T> T aroundWrite(Supplier<T> write) {
    onCall();
    failIfDue(failingWrites, "The simulated cluster did not take the write");
    sleep(beforeWrite);
    T answer = write.get();
    sleep(afterWrite);
    failIfDue(lostReplies, "The simulated cluster's reply was lost");
    return answer;
  }

  private static void failIfDue(AtomicInteger remaining, String message) {
    if (remaining.getAndUpdate(count -> Math.max(0, count - 1)) > 0) {
      throw new ClusterUnavailableException(message);
    }
  }

  private static void sleep(Duration delay) {
    try {
      Thread.sleep(delay.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClusterUnavailableException("The call to the simulated cluster was interrupted");
    }
  }
}
