package dev.trimtab.algorithms.jobs;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.DoubleConsumer;

/** Plays a log's arrivals and ends to a scheduler, one moment after another. */
public final class Simulator implements Scheduler.Machine {
  private record Running(Started started, long end, int index) {}

  private final List<Finished> log;
  private final Ran[] ran;
  private final IdentityHashMap<Job, Integer> waiting = new IdentityHashMap<>();
  private final PriorityQueue<Running> running =
      new PriorityQueue<>(Comparator.comparingLong(Running::end).thenComparingInt(Running::index));
  private int free;
  private long now;

  private Simulator(List<Finished> log, int processors) {
    this.log = log;
    this.ran = new Ran[log.size()];
    this.free = processors;
  }

  /** Returns each job's run, in the log's order. {@code progress} is told the share done. */
  public static List<Ran> run(
      List<Finished> log, int processors, Scheduler scheduler, DoubleConsumer progress) {
    return new Simulator(log, processors).play(scheduler, progress);
  }

  @Override
  public int free() {
    return free;
  }

  @Override
  public void start(Job job, int processors) {
    Integer index = waiting.remove(job);
    if (index == null || processors > free) {
      throw new IllegalStateException("Job " + job.id() + " cannot start at " + now);
    }
    long end = now + job.secondsOn(processors, log.get(index).runSeconds());
    free -= processors;
    ran[index] = new Ran(job, now, end, processors);
    running.add(new Running(new Started(job, now, processors), end, index));
  }

  private List<Ran> play(Scheduler scheduler, DoubleConsumer progress) {
    int arrived = 0;
    long wake = Scheduler.NEVER;
    while (arrived < log.size() || !waiting.isEmpty() || !running.isEmpty()) {
      now = Math.min(wake, Math.min(nextEnd(), arrival(arrived)));
      if (now == Scheduler.NEVER) {
        throw new IllegalStateException(waiting.size() + " jobs would never start.");
      }
      while (nextEnd() == now) {
        Started over = running.remove().started();
        free += over.processors();
        scheduler.ended(over, now);
      }
      for (; arrival(arrived) == now; arrived++) {
        Job job = log.get(arrived).job();
        waiting.put(job, arrived);
        scheduler.arrived(job);
      }
      wake = scheduler.decide(now, this);
      progress.accept((double) arrived / log.size());
    }
    return List.of(ran);
  }

  private long nextEnd() {
    return running.isEmpty() ? Scheduler.NEVER : running.element().end();
  }

  private long arrival(int index) {
    return index < log.size() ? log.get(index).job().submit() : Scheduler.NEVER;
  }
}
