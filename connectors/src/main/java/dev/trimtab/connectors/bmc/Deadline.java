package dev.trimtab.connectors.bmc;

import java.time.Duration;

/** A moment that no change of the wall clock moves. */
record Deadline(long nanoTime) {
  static Deadline in(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  /** This one, or sooner. */
  Deadline within(Duration time) {
    return time.toMillis() < millisLeft() ? in(time) : this;
  }

  long millisLeft() {
    return Math.max(0, (nanoTime - System.nanoTime()) / 1_000_000);
  }

  /** Never zero, which a socket takes for no limit. */
  int millisOrFail() {
    long left = millisLeft();
    if (left == 0) {
      throw BmcFailure.silence();
    }
    return (int) left;
  }
}
