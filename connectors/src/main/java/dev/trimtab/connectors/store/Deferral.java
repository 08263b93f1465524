package dev.trimtab.connectors.store;

/**
 * The start time that Trimtab gave a job.
 *
 * @param submit tells the job from a later one with the same id
 * @param ownStart from when it could have started if it had been left alone
 * @param previous differs from {@code startAt} until the write is known to have landed
 * @param overruled whether someone else has changed its start time since
 */
public record Deferral(
    String target, long submit, long ownStart, long startAt, long previous, boolean overruled) {
  /** Whether a job that may not start before {@code seen} has that from Trimtab. */
  public boolean explains(long seen, long now) {
    long waitsUntil = Math.max(seen, now);
    return !overruled
        && (waitsUntil == Math.max(startAt, now) || waitsUntil == Math.max(previous, now));
  }

  public Deferral landed() {
    return new Deferral(target, submit, ownStart, startAt, startAt, overruled);
  }

  public Deferral givenUp() {
    return new Deferral(target, submit, ownStart, startAt, previous, true);
  }
}
