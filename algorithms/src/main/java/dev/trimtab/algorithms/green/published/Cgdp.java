package dev.trimtab.algorithms.green.published;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Load;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;
import dev.trimtab.algorithms.jobs.Job;
import java.util.List;
import java.util.Map;

/** CGDP as published: the basic plan, then shifts of jobs, of servers, and of stored energy. */
public final class Cgdp implements EpochPlanner {
  @Override
  public Timetable plan(Epoch epoch, Outlook outlook) {
    boolean hasBattery = epoch.site().battery().exists();
    Timetable jobs = shifted(epoch, outlook).timetable();
    // Where every kWh counts alike, nothing beats storing the surplus and giving it when needed.
    if (!hasBattery || !epoch.leave().steerBattery() || epoch.goal() == Goal.GRID) {
      return jobs;
    }
    Load load = Balances.load(epoch, outlook.slots(), jobs.bookings(), jobs.comingJobs());
    return new Timetable(
        jobs.bookings(), Storage.orders(epoch, outlook, load.kw()), jobs.comingJobs());
  }

  /** The basic plan, but on the servers that the whole method gives each job. */
  public static List<Booking> latestOnItsServers(Epoch epoch, Outlook outlook) {
    if (epoch.waiting().stream().allMatch(one -> one.job().scaling().isEmpty())) {
      return Draft.onLeastEnergy(epoch, outlook).timetable().bookings();
    }
    Map<Job, Integer> processors =
        shifted(epoch, outlook).timetable().bookings().stream()
            .collect(toMap(Booking::job, Booking::processors));
    Draft latest =
        new Draft(epoch, outlook, window -> processors.getOrDefault(window.job(), window.asked()));
    return latest.timetable().bookings();
  }

  private static Draft shifted(Epoch epoch, Outlook outlook) {
    Draft draft = Draft.onLeastEnergy(epoch, outlook);
    Shifts.advanceAndDelay(draft);
    Shifts.addAndRemove(draft, epoch.site().servers());
    if (epoch.site().battery().exists()) {
      Shifts.leaveSunToBattery(draft, epoch, outlook.slots());
    }
    return draft;
  }
}
