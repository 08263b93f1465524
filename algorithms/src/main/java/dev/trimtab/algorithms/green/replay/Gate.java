package dev.trimtab.algorithms.green.replay;

import dev.trimtab.algorithms.green.booking.Capacity;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scheduler;
import dev.trimtab.algorithms.jobs.Started;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The jobs that wait. Those whose time has come start, the earliest deadline first, and none takes
 * room that a more pressing one may need, by the times that were asked for.
 */
final class Gate {
  /**
   * A job, and the start that its plan gives it.
   *
   * @param number its place among all arrivals
   */
  record Held(long number, Window window, int processors, long release) {
    Job job() {
      return window.job();
    }
  }

  /** Room is kept for only so many, as in Slurm's backfill, so that a long queue stays quick. */
  private static final int MOST_RESERVED = 200;

  private static final Comparator<Held> PRESSING_FIRST =
      Comparator.comparingDouble((Held one) -> -one.job().urgency())
          .thenComparingLong(one -> one.window().due(one.processors()))
          .thenComparingLong(Held::number);

  private final TreeSet<Held> held = new TreeSet<>(PRESSING_FIRST);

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

  /** Takes out the jobs that start now. {@code atWorst} is what the running jobs may leave. */
  List<Started> open(long now, int free, Supplier<Capacity> atWorst) {
    Held last = null;
    for (Held one : held) {
      last = one.release() <= now && one.processors() <= free ? one : last;
    }
    if (last == null) {
      return List.of();
    }
    Capacity capacity = atWorst.get();
    List<Started> started = new ArrayList<>();
    int left = free;
    int reserved = 0;
    for (Iterator<Held> next = held.headSet(last, true).iterator(); left > 0 && next.hasNext(); ) {
      Held one = next.next();
      Booking run = one.window().atWorst().at(now, one.processors());
      if (one.release() <= now && one.processors() <= left && capacity.fits(run)) {
        capacity.take(run);
        next.remove();
        started.add(new Started(one.job(), now, one.processors()));
        left -= one.processors();
      } else if (reserved++ < MOST_RESERVED) {
        capacity.take(room(one, run, capacity));
      }
    }
    return started;
  }

  /** One whose time has not come is left room as late as will do. */
  private static Booking room(Held one, Booking fromNow, Capacity capacity) {
    long now = fromNow.start();
    Optional<Booking> last =
        one.release() <= now
            ? Optional.empty()
            : capacity.latest(fromNow.at(one.window().latest(one.processors())), now);
    return last.orElseGet(() -> capacity.earliest(fromNow));
  }
}
