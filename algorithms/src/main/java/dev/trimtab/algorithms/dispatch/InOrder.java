package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scheduler;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;

/** A queue in which no job passes one before it. */
class InOrder implements Policy {
  private static final double WAIT_WEIGHT = 0.6;
  private static final double ESTIMATE_WEIGHT = 0.4;

  /** A waiting job, and the seconds that it was expected to take when it joined. */
  record Entry(Waiting waiting, double estimate) {}

  /** Urgent jobs by weight, then the lowest 0.4 x estimate - 0.6 x wait. All waits grow alike. */
  static final Comparator<Entry> BY_MATCHING =
      Comparator.<Entry>comparingDouble(entry -> 0 - entry.waiting.job().urgency())
          .thenComparingDouble(
              entry ->
                  ESTIMATE_WEIGHT * entry.estimate + WAIT_WEIGHT * entry.waiting.job().submit());

  private final PriorityQueue<Entry> queue;
  private final ToDoubleFunction<Job> estimate;

  InOrder(Comparator<Entry> order, ToDoubleFunction<Job> estimate) {
    this.queue = new PriorityQueue<>(order.thenComparingInt(entry -> entry.waiting.turn()));
    this.estimate = estimate;
  }

  static Policy firstComeFirstServed() {
    return new InOrder(
        Comparator.comparingLong(entry -> entry.waiting.job().submit()), Job::askedSeconds);
  }

  static Policy earliestDeadlineFirst() {
    return new InOrder(
        Comparator.comparingLong(entry -> entry.waiting.deadline()), Job::askedSeconds);
  }

  static Policy dualMatching() {
    return new InOrder(BY_MATCHING, Job::askedSeconds);
  }

  @Override
  public void add(Waiting waiting) {
    queue.add(new Entry(waiting, estimate.applyAsDouble(waiting.job())));
  }

  @Override
  public long dispatch(Floor floor) {
    while (!queue.isEmpty() && start(queue.element(), floor)) {
      queue.remove();
    }
    return Scheduler.NEVER;
  }

  private static boolean start(Entry first, Floor floor) {
    return floor.start(first.waiting, Math.max(1, Math.round(first.estimate)), Cause.FIRST);
  }
}
