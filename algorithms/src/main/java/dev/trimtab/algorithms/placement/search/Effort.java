package dev.trimtab.algorithms.placement.search;

import java.time.Duration;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** How long a search goes on. */
public sealed interface Effort {
  long seed();

  /** A share of this effort, for one of several searches in a row. */
  Effort times(double share);

  /** So many tried moves in each lane. The result is the same on any number of cores. */
  record Steps(long count, long seed) implements Effort {
    @Override
    public Effort times(double share) {
      return new Steps((long) (count * share), seed);
    }
  }

  /**
   * So much time from the search's start, with a lane on each core.
   *
   * @param nanos a clock that only runs forward
   * @param progress is told the share that is spent, from 0 to 1, by one thread
   */
  record Time(Duration length, long seed, LongSupplier nanos, DoubleConsumer progress)
      implements Effort {
    @Override
    public Effort times(double share) {
      return new Time(Duration.ofNanos((long) (length.toNanos() * share)), seed, nanos, progress);
    }
  }
}
