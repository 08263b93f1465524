package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A host's readings as they would have been with the VMs that it has now. Without this, a host that
 * has just been cooled would look hot until its next reading, and to the forecast for hours.
 */
final class Hindsight {
  /** The forecast's lags reach a day back. What is older is dropped rather than corrected. */
  private static final Duration CORRECTED = Duration.ofHours(25);

  /** A stay elsewhere, whose load counts for a host (+1) or no longer does (-1). */
  private record Shift(Stay stay, Series cores, int sign) {}

  private final Map<String, List<Shift>> shifts = new HashMap<>();

  Hindsight(List<Vm> vms, Map<String, VmLoad> loads) {
    for (Vm vm : vms) {
      if (!vm.departures().isEmpty()) {
        Series cores = Objects.requireNonNull(loads.get(vm.id())).cores();
        for (Stay stay : Stay.of(vm)) {
          if (!stay.host().equals(vm.host())) {
            shiftsOf(stay.host()).add(new Shift(stay, cores, -1));
            shiftsOf(vm.host()).add(new Shift(stay, cores, 1));
          }
        }
      }
    }
  }

  Series watts(Gauge gauge) {
    List<Shift> own = shifts.get(gauge.host().name());
    if (own == null) {
      return gauge.metering().watts();
    }
    Series read = gauge.metering().watts().since(gauge.readAt() - CORRECTED.toSeconds());
    long[] times = read.times().toArray();
    double[] watts = read.values();
    for (Shift shift : own) {
      add(shift, gauge.curve().wattsPerCore(), times, watts);
    }
    // An estimate may take off more than was there.
    Arrays.setAll(
        watts, i -> Math.max(watts[i], Math.min(read.value(i), gauge.curve().idleWatts())));
    return Series.of(times, watts);
  }

  private static void add(Shift shift, double wattsPerCore, long[] times, double[] watts) {
    Series cores = shift.cores();
    int at = Math.max(0, cores.before(times[0]).size() - 1);
    for (int i = 0; i < times.length && times[i] < shift.stay().until(); i++) {
      while (at + 1 < cores.size() && cores.time(at + 1) <= times[i]) {
        at++;
      }
      if (times[i] >= shift.stay().from()) {
        watts[i] += shift.sign() * wattsPerCore * cores.value(at);
      }
    }
  }

  private List<Shift> shiftsOf(String host) {
    return shifts.computeIfAbsent(host, name -> new ArrayList<>());
  }
}
