package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Settlement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Keeps the battery's energy for the dearest slots, and buys more where the price gap beats the
 * loss. It goes through the slots with a list of the energy that could be in the battery by then.
 * Each slot takes the cheapest of that, and a dearer slot may later take it away again.
 */
final class Storage {
  private static final double ROUNDING = 1e-9;

  /** Sun, and what the battery holds now, are in it whether or not they are wanted. */
  private static final double UNAVOIDABLE = Double.NEGATIVE_INFINITY;

  /**
   * Energy that the battery has if it is counted into {@code account[slot]}.
   *
   * @param cost of a kWh that is stored
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Lot(double cost, int number, double kwh, double[] account, int slot) {
    Lot less(double taken) {
      return new Lot(cost, number, kwh - taken, account, slot);
    }
  }

  // Of equals the newest is taken, so energy is given as soon and bought as late as it pays.
  private final NavigableSet<Lot> lots =
      new TreeSet<>(Comparator.comparingDouble(Lot::cost).thenComparingInt(lot -> -lot.number()));
  private final Battery battery;
  private final double[] sunStored;
  private final double[] bought;
  private final double[] wanted;
  private final double[] withheld;
  private double offered;
  private int numbered;

  private Storage(Battery battery, int slots) {
    this.battery = battery;
    sunStored = new double[slots];
    bought = new double[slots];
    wanted = new double[slots];
    withheld = new double[slots];
  }

  static List<BatteryOrder> orders(Epoch epoch, Outlook outlook, double[] loadKw) {
    Storage storage = new Storage(epoch.site().battery(), loadKw.length);
    storage.offer(UNAVOIDABLE, epoch.batteryKwh(), new double[1], 0);
    for (int slot = 0; slot < loadKw.length; slot++) {
      storage.pass(
          slot,
          loadKw[slot] - outlook.solarKw()[slot],
          outlook.slots().hours(slot),
          outlook.weight(epoch.goal(), slot),
          epoch.leave().chargeFromGrid());
    }
    double worthLater = Settlement.meanWeight(outlook, epoch.goal());
    storage.lots.stream()
        .filter(lot -> lot.cost() < worthLater - ROUNDING)
        .forEach(lot -> lot.account()[lot.slot()] += lot.kwh());
    return storage.orders(epoch.batteryKwh());
  }

  private void pass(int slot, double netKw, double hours, double weight, boolean mayBuy) {
    double efficiency = battery.efficiency();
    double sunKw = Math.min(battery.maxKw(), Math.max(0, -netKw));
    offer(UNAVOIDABLE, sunKw * hours * efficiency, sunStored, slot);
    if (mayBuy) {
      offer(weight / efficiency, (battery.maxKw() - sunKw) * hours * efficiency, bought, slot);
    }
    if (netKw > 0 && weight > 0) {
      wanted[slot] = Math.min(battery.maxKw(), netKw) * hours;
      offer(weight, wanted[slot], withheld, slot);
      takeCheapest(wanted[slot]);
    }
    dropDearest(offered - battery.capacityKwh());
  }

  private void offer(double cost, double kwh, double[] account, int slot) {
    if (kwh > 0) {
      lots.add(new Lot(cost, numbered++, kwh, account, slot));
      offered += kwh;
    }
  }

  private void takeCheapest(double kwh) {
    for (double left = kwh; left > ROUNDING && !lots.isEmpty(); ) {
      Lot lot = lots.first();
      double taken = cut(lot, left);
      lot.account()[lot.slot()] += taken;
      left -= taken;
    }
  }

  private void dropDearest(double kwh) {
    for (double left = kwh; left > ROUNDING && !lots.isEmpty(); ) {
      left -= cut(lots.last(), left);
    }
  }

  private double cut(Lot lot, double most) {
    lots.remove(lot);
    if (lot.kwh() > most) {
      lots.add(lot.less(most));
    }
    double taken = Math.min(lot.kwh(), most);
    offered -= taken;
    return taken;
  }

  /** A slot that the battery is to cover in full may take more, should its load be higher. */
  private List<BatteryOrder> orders(double batteryKwh) {
    List<BatteryOrder> orders = new ArrayList<>();
    double level = batteryKwh;
    for (int slot = 0; slot < bought.length; slot++) {
      level += sunStored[slot] + bought[slot] - wanted[slot] + withheld[slot];
      level = Math.max(0, Math.min(battery.capacityKwh(), level));
      boolean covers = wanted[slot] > 0 && withheld[slot] < ROUNDING;
      orders.add(new BatteryOrder(bought[slot] > ROUNDING ? level : 0, covers ? 0 : level));
    }
    return orders;
  }
}
