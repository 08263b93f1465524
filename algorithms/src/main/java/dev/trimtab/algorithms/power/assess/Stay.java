package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Vm;
import java.util.ArrayList;
import java.util.List;

/** A VM was on a host from one epoch second to just before another. */
record Stay(Vm vm, String host, long from, long until) {
  /** The present one first. */
  static List<Stay> of(Vm vm) {
    List<Stay> stays = new ArrayList<>();
    String host = vm.host();
    long until = Long.MAX_VALUE;
    for (Departure departure : vm.departures()) {
      long from = Math.min(until, departure.time().getEpochSecond());
      stays.add(new Stay(vm, host, from, until));
      host = departure.host();
      until = from;
    }
    stays.add(new Stay(vm, host, Long.MIN_VALUE, until));
    return stays;
  }

  boolean covers(long time) {
    return from <= time && time < until;
  }
}
