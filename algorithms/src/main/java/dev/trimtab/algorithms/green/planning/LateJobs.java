package dev.trimtab.algorithms.green.planning;

import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.plan.Skip;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/** Names the jobs that a timetable cannot keep its word to, and says why. */
final class LateJobs {
  private LateJobs() {}

  static Skip tooLarge(Job job, int processors) {
    return new Skip(
        job.id(),
        "It needs %d processors and the cluster has %d, so it is left out of the plan."
            .formatted(Window.fewestProcessors(job), processors));
  }

  static List<Skip> of(Epoch epoch, Timetable timetable) {
    List<Window> windows = Window.of(epoch);
    List<Booking> bookings = timetable.bookings();
    return IntStream.range(0, windows.size())
        .filter(i -> windows.get(i).isLate(bookings.get(i)))
        .mapToObj(i -> new Skip(windows.get(i).job().id(), why(windows.get(i), bookings.get(i))))
        .toList();
  }

  private static String why(Window window, Booking booking) {
    String cause =
        window.due(booking.processors()) < window.earliest()
            ? "It cannot start before %s".formatted(at(booking.start()))
            : "The cluster has no room for it until %s".formatted(at(booking.start()));
    long end = booking.start() + window.limit(booking.processors());
    long deadline = window.job().deadline().orElse(Long.MAX_VALUE);
    return end > deadline
        ? "%s. With the time that it asks for it ends at %s, past its deadline of %s."
            .formatted(cause, at(end), at(deadline))
        : "%s. It was to start by %s.".formatted(cause, at(window.waiting().latestStart()));
  }

  private static Instant at(long time) {
    return Instant.ofEpochSecond(time);
  }
}
