package dev.trimtab.algorithms.green.booking;

import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.jobs.Job;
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
    return new Timetable(
        bookings(Capacity.of(epoch), Window.of(epoch)),
        BatteryOrder.following(outlook.slots()),
        outlook.smallJobs());
  }

  static List<Booking> bookings(Capacity capacity, List<Window> windows) {
    Booking[] booked = new Booking[windows.size()];
    Comparator<Integer> order = Comparator.comparing(i -> windows.get(i).job(), QUEUE_ORDER);
    for (int i : IntStream.range(0, booked.length).boxed().sorted(order).toList()) {
      booked[i] = capacity.earliest(windows.get(i).atOnce());
      capacity.take(booked[i]);
    }
    return List.of(booked);
  }
}
