package dev.trimtab.connectors.simulation;

import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** What goes wrong with calls to a simulated cluster. None of it outlives the process. */
public final class Faults {
  private final AtomicInteger failingCalls = new AtomicInteger();
  private final AtomicInteger failingWrites = new AtomicInteger();
  private final AtomicInteger lostReplies = new AtomicInteger();
  private volatile Duration beforeWrite = Duration.ZERO;
  private volatile Duration afterWrite = Duration.ZERO;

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

  void onCall() {
    failIfDue(failingCalls, "The simulated cluster did not answer");
  }

  boolean aroundWrite(BooleanSupplier write) {
    onCall();
    failIfDue(failingWrites, "The simulated cluster did not take the write");
    sleep(beforeWrite);
    boolean accepted = write.getAsBoolean();
    sleep(afterWrite);
    failIfDue(lostReplies, "The simulated cluster's reply was lost");
    return accepted;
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
