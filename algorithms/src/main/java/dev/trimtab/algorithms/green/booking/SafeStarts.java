package dev.trimtab.algorithms.green.booking;

import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.jobs.Started;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How long each job can wait if every job takes all the time that it asked for. Estimates decide
 * what is worth doing, but no deadline rests on one.
 */
public final class SafeStarts {
  private SafeStarts() {}

  /**
   * For each window, on so many processors, the last start that leaves room for the jobs due after
   * it. A job for which there is none has no time to spare.
   */
  public static long[] of(Epoch epoch, List<Window> windows, int[] processors) {
    Capacity capacity = atWorst(epoch.now(), epoch.site().servers().processors(), epoch.running());
    long[] starts = new long[windows.size()];
    Comparator<Integer> byDue = Comparator.comparingLong(i -> windows.get(i).latest(processors[i]));
    List<Integer> lastFirst =
        IntStream.range(0, starts.length)
            .boxed()
            .sorted(byDue.thenComparing(i -> i).reversed())
            .toList();
    for (int i : lastFirst) {
      Window window = windows.get(i);
      Booking last = atWorst(window, window.latest(processors[i]), processors[i]);
      Optional<Booking> room = capacity.latest(last, window.earliest());
      room.ifPresent(capacity::take);
      starts[i] = room.map(Booking::start).orElse(window.earliest());
    }
    return starts;
  }

  /** What the running jobs leave if each takes all its time. */
  public static Capacity atWorst(long now, int processors, Collection<Started> running) {
    Capacity capacity = new Capacity(now, processors);
    for (Started one : running) {
      long limit = one.job().secondsOn(one.processors(), one.job().askedSeconds());
      capacity.takeUntil(Math.max(now + 1, one.start() + limit), one.processors());
    }
    return capacity;
  }

  public static Booking atWorst(Window window, long start, int processors) {
    return new Booking(window.job(), start, processors, window.limit(processors));
  }
}
