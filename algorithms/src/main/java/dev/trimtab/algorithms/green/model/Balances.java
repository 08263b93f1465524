package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Ran;
import java.util.ArrayList;
import java.util.List;

/**
 * The one energy account, for timetables and for what really ran. Power is netted over each slot:
 * the servers take the sun first, then what the battery is ordered to give, then the grid.
 */
public final class Balances {
  private Balances() {}

  /** Of a timetable, with the jobs that are running and those yet to come. */
  public static Balance of(Epoch epoch, Outlook outlook, Timetable timetable) {
    Load load = load(epoch, outlook.slots(), timetable.bookings(), timetable.comingJobs());
    return of(epoch.site().battery(), epoch.batteryKwh(), outlook, load, timetable.orders());
  }

  /** Of what ran, from a battery's level on. The parts of runs outside the slots do not count. */
  public static Balance of(
      Site site, double batteryKwh, Outlook outlook, List<Ran> runs, List<BatteryOrder> orders) {
    Slots slots = outlook.slots();
    Load load = Load.of(site.servers(), slots, runs, new double[slots.count()]);
    return of(site.battery(), batteryKwh, outlook, load, orders);
  }

  public static Balance of(
      Battery battery, double batteryKwh, Outlook outlook, Load load, List<BatteryOrder> orders) {
    int count = outlook.slots().count();
    double[] chargeKw = new double[count];
    double[] levelKwh = new double[count];
    double[] gridKw = new double[count];
    EnergySplit split = EnergySplit.NONE;
    double level = batteryKwh;
    for (int slot = 0; slot < count; slot++) {
      double hours = outlook.slots().hours(slot);
      double netKw = load.kw()[slot] - outlook.solarKw()[slot];
      chargeKw[slot] = battery.chargeKw(orders.get(slot), level, netKw, hours);
      level = battery.levelAfter(level, chargeKw[slot], hours);
      levelKwh[slot] = level;
      gridKw[slot] = Math.max(0, netKw + chargeKw[slot]);
      split = split.plus(splitOf(battery, outlook, slot, load.kw()[slot], chargeKw[slot]));
    }
    return new Balance(load.awake(), load.kw(), chargeKw, levelKwh, gridKw, split);
  }

  /** What the servers draw under these bookings, whatever the battery does. */
  public static Load load(Epoch epoch, Slots slots, List<Booking> bookings, double[] comingJobs) {
    List<Ran> runs = new ArrayList<>(epoch.expectedRuns());
    bookings.forEach(booking -> runs.add(booking.run()));
    return Load.of(epoch.site().servers(), slots, runs, comingJobs);
  }

  private static EnergySplit splitOf(
      Battery battery, Outlook outlook, int slot, double loadKw, double chargeKw) {
    double hours = outlook.slots().hours(slot);
    double sun = outlook.solarKw()[slot] * hours;
    double used = loadKw * hours;
    double in = Math.max(0, chargeKw) * hours;
    double out = Math.max(0, -chargeKw) * hours;
    double direct = Math.min(sun, used);
    double sunStored = Math.min(in, sun - direct);
    double grid = Math.max(0, used - direct - out) + in - sunStored;
    double wasted = sun - direct - sunStored + in * (1 - battery.efficiency());
    return new EnergySplit(
        grid,
        in - sunStored,
        direct,
        out,
        wasted,
        grid * outlook.price()[slot],
        grid * outlook.carbon()[slot]);
  }
}
