package dev.trimtab.algorithms.green.model;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A balance, and what it leaves to the time after its last slot. Two are compared only once each
 * has bought what it leaves worse than the other, so that no saving comes from putting work off or
 * from emptying the battery.
 *
 * @param undoneKwh what the work that is left will take
 */
public record Settlement(Balance balance, double undoneKwh) {
  private static final double ROUNDING = 1e-6;

  public static Settlement of(Epoch epoch, Outlook outlook, Timetable timetable) {
    Slots slots = outlook.slots();
    Load load = Balances.load(epoch, slots, timetable.bookings(), timetable.comingJobs());
    double undoneHours =
        Stream.concat(
                epoch.expectedRuns().stream(), timetable.bookings().stream().map(Booking::run))
            .mapToDouble(
                run ->
                    (run.end() - Math.max(run.start(), slots.from())) / 3600.0 * run.processors())
            .sum();
    for (int slot = 0; slot < slots.count(); slot++) {
      undoneHours += (outlook.smallJobs()[slot] - load.busy()[slot]) * slots.hours(slot);
    }
    Site site = epoch.site();
    return new Settlement(
        Balances.of(site.battery(), epoch.batteryKwh(), outlook, load, timetable.orders()),
        undoneHours < ROUNDING ? 0 : undoneHours * site.servers().kwPerProcessor());
  }

  /** Its balance, with the difference bought from the grid at the outlook's mean price. */
  public Balance beside(Settlement other, Outlook outlook) {
    double refill = Math.max(0, other.balance.finalKwh() - balance.finalKwh());
    double bought = refill + Math.max(0, undoneKwh - other.undoneKwh);
    double cost = bought * meanWeight(outlook, Goal.COST);
    double carbon = bought * meanWeight(outlook, Goal.CARBON);
    return new Balance(
        balance.awake(),
        balance.loadKw(),
        balance.chargeKw(),
        balance.levelKwh(),
        balance.gridKw(),
        balance.split().plus(new EnergySplit(bought, refill, 0, 0, 0, cost, carbon)));
  }

  /** What a kWh after the last slot counts for. Nobody can count on being paid to use it. */
  public static double meanWeight(Outlook outlook, Goal goal) {
    IntStream slots = IntStream.range(0, outlook.slots().count());
    return Math.max(0, slots.mapToDouble(slot -> outlook.weight(goal, slot)).average().orElse(0));
  }
}
