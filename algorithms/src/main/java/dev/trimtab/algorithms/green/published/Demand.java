package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.model.Balances;
import dev.trimtab.algorithms.green.model.Battery;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.green.model.Settlement;
import dev.trimtab.algorithms.green.model.Slots;
import java.util.Arrays;
import java.util.List;

/**
 * The processors that a draft keeps busy in each slot, and what more of them would cost for the
 * goal. It takes servers to be full and to wake at no cost, which keeps each answer quick.
 */
final class Demand {
  private final Servers servers;
  private final Outlook outlook;
  private final Slots slots;
  private final double[] busy;
  private final double[] weight;
  private final double[] hours;
  private final double laterWeight;

  Demand(Epoch epoch, Outlook outlook, List<Booking> bookings) {
    this.servers = epoch.site().servers();
    this.outlook = outlook;
    this.slots = outlook.slots();
    this.busy = Balances.load(epoch, slots, bookings, new double[slots.count()]).busy();
    this.weight = new double[slots.count()];
    this.hours = new double[slots.count()];
    Arrays.setAll(weight, slot -> outlook.weight(epoch.goal(), slot));
    Arrays.setAll(hours, slots::hours);
    this.laterWeight = Settlement.meanWeight(outlook, epoch.goal());
  }

  void add(int slot, double processors) {
    busy[slot] += processors;
  }

  void add(Booking booking) {
    spread(booking, booking.processors());
  }

  void remove(Booking booking) {
    spread(booking, -booking.processors());
  }

  double room(int slot) {
    return Math.max(0, servers.processors() - busy[slot]);
  }

  /** The free processors that the sun alone could run. */
  double sunRoom(int slot) {
    double spareKw = -netKw(slot, 0);
    double kwEach = netKw(slot, 1) + spareKw;
    return spareKw <= 0 ? 0 : Math.min(room(slot), spareKw / Math.max(kwEach, Double.MIN_NORMAL));
  }

  double weight(int slot) {
    return weight[slot];
  }

  /** Whether the sun covers the slot's load. */
  boolean isSunlit(int slot) {
    return slot < busy.length && netKw(slot, 0) <= 1e-9;
  }

  /** What it would add to the goal's measure. Its part past the last slot is all bought. */
  double costOf(Booking booking) {
    double cost = laterCost(booking);
    for (int slot = first(booking); slot <= last(booking); slot++) {
      cost += costOf(slot, booking.processors() * share(booking, slot));
    }
    return cost;
  }

  /**
   * The cost of the booking at its own start, and at the start of each later slot until {@code
   * latest}. It is infinite where a slot is too full.
   */
  double[] costsFrom(Booking booking, long latest) {
    int first = first(booking);
    int starts = slots.indexOf(Math.min(latest, slots.end() - 1)) - first + 1;
    if (starts <= 0) {
      return new double[0];
    }
    int reach = last(booking.at(slots.end(first + starts - 1))) - first + 1;
    // Sums over the slots that it would fill, so that a long job is costed as quickly as a short.
    double[] costBefore = new double[reach + 1];
    int[] fullBefore = new int[reach + 1];
    boolean fillsSlots = booking.seconds() > slots.seconds();
    for (int i = 0; fillsSlots && i < reach; i++) {
      costBefore[i + 1] = costBefore[i] + costOf(first + i, booking.processors());
      fullBefore[i + 1] = fullBefore[i] + (hasRoom(first + i, booking.processors()) ? 0 : 1);
    }
    double[] costs = new double[starts];
    for (int i = 0; i < starts; i++) {
      Booking moved = i == 0 ? booking : booking.at(slots.start(first + i));
      int end = last(moved) - first;
      costs[i] = laterCost(moved) + costIfRoom(moved, first + i);
      if (end > i) {
        boolean full = fullBefore[end] > fullBefore[i + 1];
        double between = full ? Double.POSITIVE_INFINITY : costBefore[end] - costBefore[i + 1];
        costs[i] += between + costIfRoom(moved, first + end);
      }
    }
    return costs;
  }

  /** The goal's measure with the booking added, and a battery that stores surplus sun. */
  double costWith(Booking booking, Battery battery, double batteryKwh) {
    double cost = laterCost(booking);
    double level = batteryKwh;
    for (int slot = 0; slot < busy.length; slot++) {
      double netKw = netKw(slot, booking.processors() * share(booking, slot));
      double chargeKw = battery.chargeKw(BatteryOrder.FOLLOW, level, netKw, hours[slot]);
      level = battery.levelAfter(level, chargeKw, hours[slot]);
      cost += weight[slot] * hours[slot] * Math.max(0, netKw + chargeKw);
    }
    return cost - laterWeight * level;
  }

  private double costIfRoom(Booking booking, int slot) {
    double more = booking.processors() * share(booking, slot);
    return hasRoom(slot, more) ? costOf(slot, more) : Double.POSITIVE_INFINITY;
  }

  private boolean hasRoom(int slot, double more) {
    return busy[slot] + more <= servers.processors() + 1e-6;
  }

  private double costOf(int slot, double more) {
    return weight[slot]
        * hours[slot]
        * (Math.max(0, netKw(slot, more)) - Math.max(0, netKw(slot, 0)));
  }

  private double laterCost(Booking booking) {
    long seconds = Math.min(booking.seconds(), booking.end() - slots.end());
    return seconds <= 0
        ? 0
        : seconds / 3600.0 * booking.processors() * servers.kwPerProcessor() * laterWeight;
  }

  private double netKw(int slot, double more) {
    double processors = busy[slot] + more;
    double awake = Math.max(servers.alwaysOn(), processors / servers.processorsEach());
    return servers.kw(processors, awake) - outlook.solarKw()[slot];
  }

  private void spread(Booking booking, int processors) {
    for (int slot = first(booking); slot <= last(booking); slot++) {
      busy[slot] += processors * share(booking, slot);
    }
  }

  private double share(Booking booking, int slot) {
    long seconds =
        Math.min(booking.end(), slots.end(slot)) - Math.max(booking.start(), slots.start(slot));
    return Math.max(0, seconds) / 3600.0 / hours[slot];
  }

  private int first(Booking booking) {
    return slots.indexOf(Math.min(booking.start(), slots.end()));
  }

  private int last(Booking booking) {
    return slots.indexOf(Math.min(booking.end(), slots.end()) - 1);
  }
}
