package dev.trimtab.algorithms.dispatch;

/**
 * How long a job waits before its start is booked. Where waits have been longer than 18 hours,
 * booking at 18 would turn every busy day into first come, first served.
 */
final class Patience {
  private static final long LEAST_SECONDS = 18 * 3600;

  /** Under 1, so that the oldest job is booked in the end, however long waits grow. */
  private static final double SHARE_OF_LONGEST = 0.9;

  private static final long MEMORY_SECONDS = Round.MEMORY.toSeconds();

  private long longestWait;
  private long seenAt;

  Patience(long longestWait, long now) {
    this.longestWait = longestWait;
    this.seenAt = now;
  }

  long seconds() {
    return Math.max(LEAST_SECONDS, (long) (SHARE_OF_LONGEST * longestWait));
  }

  void started(Waiting waiting, long now) {
    long waited = now - waiting.job().submit();
    if (!waiting.isUrgent() && (waited >= longestWait || now - seenAt > MEMORY_SECONDS)) {
      longestWait = waited;
      seenAt = now;
    }
  }
}
