package dev.trimtab.algorithms.green.replay;

import dev.trimtab.algorithms.green.booking.Capacity;
import dev.trimtab.algorithms.green.booking.SafeStarts;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scheduler;
import dev.trimtab.algorithms.jobs.Started;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/**
 * The jobs that wait. Those whose time has come start, the earliest deadline first, and none takes
 * room that a more pressing one may need, by the times that were asked for.
 */
final class Gate {
  /**
   * @param number its place among all arrivals
   * @param notBefore when its plan lets it start
   * @param safeStart when it must, to be sure of its deadline
   */
  record Held(long number, Window window, int processors, long notBefore, long safeStart) {
    long release() {
      return Math.min(notBefore, safeStart);
    }

    Job job() {
      return window.job();
    }
  }

  private static final Comparator<Held> PRESSING_FIRST =
      Comparator.comparingDouble((Held one) -> -one.job().urgency())
          .thenComparingLong(one -> one.window().due(one.processors()))
          .thenComparingLong(Held::number);

  private final int processors;
  private final TreeSet<Held> held = new TreeSet<>(PRESSING_FIRST);

  Gate(int processors) {
    this.processors = processors;
  }

  void hold(Held one) {
    held.add(one);
  }

  /** Empties it, and gives the jobs in their order of arrival. */
  List<Held> takeAll() {
    List<Held> all = held.stream().sorted(Comparator.comparingLong(Held::number)).toList();
    held.clear();
    return all;
  }

  /** The first time after now at which a job is let go. */
  long nextRelease(long now) {
    return held.stream()
        .mapToLong(Held::release)
        .filter(time -> time > now)
        .min()
        .orElse(Scheduler.NEVER);
  }

  /** Takes out the jobs that start now. */
  List<Started> open(long now, int free, Collection<Started> running) {
    Held last = null;
    for (Held one : held) {
      last = one.release() <= now && one.processors() <= free ? one : last;
    }
    if (last == null) {
      return List.of();
    }
    Capacity capacity = SafeStarts.atWorst(now, processors, running);
    List<Started> started = new ArrayList<>();
    int left = free;
    for (Held one : List.copyOf(held.headSet(last, true))) {
      long from = one.release() <= now ? now : one.safeStart();
      Booking room = capacity.earliest(SafeStarts.atWorst(one.window(), from, one.processors()));
      capacity.take(room);
      if (room.start() == now) {
        held.remove(one);
        started.add(new Started(one.job(), now, one.processors()));
        left -= one.processors();
      }
      if (left == 0) {
        break;
      }
    }
    return started;
  }
}
