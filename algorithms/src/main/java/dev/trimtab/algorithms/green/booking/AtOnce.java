package dev.trimtab.algorithms.green.booking;

import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.jobs.Job;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a cluster does when nobody plans: jobs start in their order of arrival, a later one fills a
 * gap if it delays none of those, and the battery stores surplus sun.
 */
public final class AtOnce implements EpochPlanner {
  static final Comparator<Job> QUEUE_ORDER =
      Comparator.comparingDouble((Job job) -> -job.urgency()).thenComparingLong(Job::submit);

  @Override
  public Timetable plan(Epoch epoch, Outlook outlook) {
    List<Booking> bookings = bookings(epoch, Window.of(epoch));
    return new Timetable(
        bookings,
        Collections.nCopies(outlook.slots().count(), BatteryOrder.FOLLOW),
        outlook.smallJobs());
  }

  static List<Booking> bookings(Epoch epoch, List<Window> windows) {
    List<Booking> asked = windows.stream().map(Window::atOnce).toList();
    return inTurn(
        Capacity.of(epoch), asked, Comparator.comparing(i -> asked.get(i).job(), QUEUE_ORDER));
  }

  /** Gives each booking, in the order of its index, the first room from its own start on. */
  static List<Booking> inTurn(Capacity capacity, List<Booking> asked, Comparator<Integer> order) {
    Booking[] booked = new Booking[asked.size()];
    for (int i : IntStream.range(0, booked.length).boxed().sorted(order).toList()) {
      booked[i] = capacity.earliest(asked.get(i));
      capacity.take(booked[i]);
    }
    return List.of(booked);
  }
}
