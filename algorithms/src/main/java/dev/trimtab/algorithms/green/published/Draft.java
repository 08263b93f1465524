package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.booking.Capacity;
import dev.trimtab.algorithms.green.booking.Repair;
import dev.trimtab.algorithms.green.booking.Window;
import dev.trimtab.algorithms.green.model.BatteryOrder;
import dev.trimtab.algorithms.green.model.Booking;
import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Slots;
import dev.trimtab.algorithms.green.model.Timetable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * A plan while it is improved. It begins as CGDP's basic plan, and each change keeps it within the
 * cluster and starts no job later than that did.
 */
final class Draft {
  private static final double ROUNDING = 1e-9;

  /** How many of a job's cheapest slots are searched for room. */
  private static final int MOST_TRIES = 12;

  private final Slots slots;
  private final int epochSlots;
  private final List<Window> windows;
  private final List<Booking> basic;
  private final List<Booking> bookings;
  private final Capacity capacity;
  private final Demand demand;
  private final SmallJobs smallJobs;

  /** Each job goes to the last slot in which it can start, or as near as there is room. */
  Draft(Epoch epoch, Outlook outlook, ToIntFunction<Window> processors) {
    slots = outlook.slots();
    epochSlots = (int) Math.min(slots.count(), epoch.site().epoch().toSeconds() / slots.seconds());
    windows = Window.of(epoch);
    List<Booking> latest =
        windows.stream().map(window -> last(window, processors.applyAsInt(window))).toList();
    basic = Repair.fitSafely(epoch, windows, latest);
    bookings = new ArrayList<>(basic);
    capacity = Capacity.of(epoch);
    basic.forEach(capacity::take);
    demand = new Demand(epoch, outlook, basic);
    smallJobs = new SmallJobs(epoch, outlook, demand, epochSlots);
  }

  static Draft onLeastEnergy(Epoch epoch, Outlook outlook) {
    return new Draft(
        epoch, outlook, window -> LeastEnergy.processors(window, epoch.site().servers()));
  }

  Queues queues() {
    return Queues.of(windows, bookings, slots, epochSlots);
  }

  Window window(int job) {
    return windows.get(job);
  }

  Booking booking(int job) {
    return bookings.get(job);
  }

  Demand demand() {
    return demand;
  }

  SmallJobs smallJobs() {
    return smallJobs;
  }

  /**
   * Advances or delays a job to its cheapest start on so many processors, if that beats its place.
   */
  boolean move(int job, int processors) {
    return move(job, processors, demand::costOf);
  }

  /** The same, where {@code cost} has the last word on whether it does. */
  boolean move(int job, int processors, ToDoubleFunction<Booking> cost) {
    Booking old = bookings.get(job);
    demand.remove(old);
    Booking best = old;
    Window window = windows.get(job);
    Booking first = window.at(window.earliest(), processors);
    long latest = Math.min(basic.get(job).start(), window.due(processors));
    if (first.start() <= latest) {
      double toBeat = cost.applyAsDouble(old) - ROUNDING;
      capacity.release(old);
      Optional<Booking> inPlace =
          Optional.of(first.at(old.start()))
              .filter(one -> !one.equals(old) && one.start() <= latest && capacity.fits(one));
      best =
          Stream.of(inPlace, cheapest(first, latest))
              .flatMap(Optional::stream)
              .min(Comparator.comparingDouble(cost))
              .filter(one -> cost.applyAsDouble(one) < toBeat)
              .orElse(old);
      capacity.take(best);
    }
    demand.add(best);
    bookings.set(job, best);
    return !best.equals(old);
  }

  /** With the battery left to itself. */
  Timetable timetable() {
    return new Timetable(List.copyOf(bookings), BatteryOrder.following(slots), smallJobs.bySlot());
  }

  private Optional<Booking> cheapest(Booking first, long latest) {
    double[] costs = demand.costsFrom(first, latest);
    Optional<Booking> best = Optional.empty();
    double least = Double.POSITIVE_INFINITY;
    for (int tries = 0; tries < MOST_TRIES && costs.length > 0; tries++) {
      int next = indexOfLeast(costs);
      if (!(costs[next] < least - ROUNDING)) {
        break;
      }
      costs[next] = Double.POSITIVE_INFINITY;
      int slot = slots.indexOf(first.start()) + next;
      Booking wish = first.at(Math.max(first.start(), slots.start(slot)));
      Optional<Booking> found = capacity.earliest(wish, Math.min(latest, slots.end(slot) - 1));
      // A start late in the slot may cost more than one at its beginning.
      double cost = found.map(demand::costOf).orElse(Double.POSITIVE_INFINITY);
      if (cost < least) {
        least = cost;
        best = found;
      }
    }
    return best;
  }

  /** The first of equals, as the sun that is near is surer. */
  private static int indexOfLeast(double[] costs) {
    int least = 0;
    for (int i = 1; i < costs.length; i++) {
      least = costs[i] < costs[least] - ROUNDING ? i : least;
    }
    return least;
  }

  private Booking last(Window window, int processors) {
    return window.at(
        Math.max(window.earliest(), slots.floor(window.latest(processors))), processors);
  }
}
