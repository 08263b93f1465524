package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.EpochPlanner;
import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.model.Load;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Timetable;

/** CGDP as published: the basic plan, then shifts of jobs, of servers, and of stored energy. */
public final class Cgdp implements EpochPlanner {
  @Override
  public Timetable plan(Epoch epoch, Outlook outlook) {
    boolean hasBattery = epoch.site().battery().exists();
    Draft draft = Draft.onLeastEnergy(epoch, outlook);
    Shifts.advanceAndDelay(draft);
    Shifts.addAndRemove(draft, epoch.site().servers());
    if (hasBattery) {
      Shifts.leaveSunToBattery(draft, epoch, outlook.slots());
    }
    Timetable jobs = draft.timetable();
    // Where every kWh counts alike, nothing beats storing the surplus and giving it when needed.
    if (!hasBattery || !epoch.leave().steerBattery() || epoch.goal() == Goal.GRID) {
      return jobs;
    }
    Load load = Balances.load(epoch, outlook.slots(), jobs.bookings(), jobs.comingJobs());
    return new Timetable(
        jobs.bookings(), Storage.orders(epoch, outlook, load.kw()), jobs.comingJobs());
  }
}
