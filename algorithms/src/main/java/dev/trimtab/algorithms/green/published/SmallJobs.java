package dev.trimtab.algorithms.green.published;

import dev.trimtab.algorithms.green.model.Epoch;
import dev.trimtab.algorithms.green.model.Outlook;
import dev.trimtab.algorithms.green.model.Slots;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The forecast of small jobs, as work that can be split among slots. That which arrives in the
 * epoch may wait as long as the site allows, if the plan has leave to hold it.
 */
final class SmallJobs {
  private record Part(int slot, double processorHours) {}

  /** Room in a slot, and what a kWh there counts for. */
  private record Offer(int slot, boolean sunOnly, double weight) {}

  private final Slots slots;
  private final Demand demand;
  private final double[] atOnce;
  private final int slack;

  /** For each slot whose arrivals may wait, where their work is now. */
  private final List<List<Part>> placed = new ArrayList<>();

  /** Adds them to the demand, as late as there is room. */
  SmallJobs(Epoch epoch, Outlook outlook, Demand demand, int epochSlots) {
    this.slots = outlook.slots();
    this.demand = demand;
    this.atOnce = outlook.smallJobs();
    this.slack =
        (int) Math.min(slots.count(), epoch.site().startWithin().toSeconds() / slots.seconds());
    int deferred = epoch.leave().deferArrivals() ? epochSlots : 0;
    for (int slot = deferred; slot < slots.count(); slot++) {
      demand.add(slot, atOnce[slot]);
    }
    for (int slot = 0; slot < deferred; slot++) {
      placed.add(pour(slot, reach(slot).mapToObj(to -> new Offer(to, false, -to))));
    }
  }

  /** Moves them to spare sun, and then to the slots that count least. */
  void shift() {
    for (int slot = 0; slot < placed.size(); slot++) {
      placed.get(slot).forEach(part -> demand.add(part.slot(), -processors(part)));
      Stream<Offer> sun = reach(slot).mapToObj(to -> new Offer(to, true, 0));
      Stream<Offer> grid = reach(slot).mapToObj(to -> new Offer(to, false, demand.weight(to)));
      placed.set(slot, pour(slot, Stream.concat(sun, grid)));
    }
  }

  double[] bySlot() {
    double[] processors = atOnce.clone();
    Arrays.fill(processors, 0, placed.size(), 0);
    placed.forEach(parts -> parts.forEach(part -> processors[part.slot()] += processors(part)));
    return processors;
  }

  private List<Part> pour(int arrival, Stream<Offer> offers) {
    double left = atOnce[arrival] * slots.hours(arrival);
    List<Part> parts = new ArrayList<>();
    Iterator<Offer> best = offers.sorted(Comparator.comparingDouble(Offer::weight)).iterator();
    while (left > 0 && best.hasNext()) {
      Offer offer = best.next();
      double room = offer.sunOnly() ? demand.sunRoom(offer.slot()) : demand.room(offer.slot());
      left -= put(parts, offer.slot(), Math.min(left, room * slots.hours(offer.slot())));
    }
    put(parts, arrival, left);
    return parts;
  }

  private double put(List<Part> parts, int slot, double processorHours) {
    if (processorHours > 0) {
      Part part = new Part(slot, processorHours);
      parts.add(part);
      demand.add(slot, processors(part));
    }
    return processorHours;
  }

  private IntStream reach(int arrival) {
    return IntStream.rangeClosed(arrival, Math.min(slots.count() - 1, arrival + slack));
  }

  private double processors(Part part) {
    return part.processorHours() / slots.hours(part.slot());
  }
}
