package dev.trimtab.algorithms.power.assess;

import dev.trimtab.algorithms.power.model.Observed;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.series.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Each VM's load: measured, or else its share by vCPUs of what its host's watts leave unexplained.
 */
final class VmLoads {
  /** So long a measurement stands in for those that are missing. */
  private static final Duration HELD = Duration.ofHours(1);

  /** In cores for each vCPU. A running VM is never free to move or to host. */
  private static final double LEAST_USE = 0.02;

  /** Where no watts tell. */
  private static final double GUESSED_USE = 0.5;

  private final Observed observed;
  private final Map<String, Gauge> gauges;
  private final Map<String, VmLoad> loads = new HashMap<>();

  /** By host, of the VMs that it had when it was read. */
  private final Map<String, Double> measuredCores = new HashMap<>();

  private final Map<String, Double> unmeasuredVcpus = new HashMap<>();

  private VmLoads(Observed observed, Map<String, Gauge> gauges) {
    this.observed = observed;
    this.gauges = gauges;
  }

  static Map<String, VmLoad> of(Observed observed, Map<String, Gauge> gauges) {
    return new VmLoads(observed, gauges).all();
  }

  private Map<String, VmLoad> all() {
    List<Vm> vms = observed.inventory().vms();
    vms.forEach(vm -> known(vm).ifPresent(load -> loads.put(vm.id(), load)));
    if (loads.size() < vms.size()) {
      vms.forEach(this::count);
      vms.forEach(vm -> loads.computeIfAbsent(vm.id(), id -> estimated(vm)));
    }
    return loads;
  }

  private Optional<VmLoad> known(Vm vm) {
    if (!vm.running()) {
      // It is no reason to call a measured cloud estimated, nor the other way round.
      return Optional.of(new VmLoad(onlyNow(0), !observed.vmCores().isEmpty()));
    }
    long oldest = observed.now().getEpochSecond() - HELD.toSeconds();
    return Optional.ofNullable(observed.vmCores().get(vm.id()))
        .filter(cores -> !cores.isEmpty() && cores.lastTime() >= oldest)
        .map(cores -> new VmLoad(cores, true))
        .filter(load -> Double.isFinite(load.coresNow()) && load.coresNow() >= 0);
  }

  private void count(Vm vm) {
    VmLoad load = loads.get(vm.id());
    for (Gauge gauge : readWith(vm)) {
      if (load == null) {
        unmeasuredVcpus.merge(gauge.host().name(), vm.size().vcpus(), Double::sum);
      } else {
        measuredCores.merge(gauge.host().name(), load.coresNow(), Double::sum);
      }
    }
  }

  private VmLoad estimated(Vm vm) {
    List<Gauge> witnesses = readWith(vm);
    double use = witnesses.isEmpty() ? GUESSED_USE : unexplainedUse(witnesses.get(0));
    return new VmLoad(onlyNow(use * vm.size().vcpus()), false);
  }

  private double unexplainedUse(Gauge gauge) {
    String host = gauge.host().name();
    double cores = gauge.coresInUse() - measuredCores.getOrDefault(host, 0.0);
    double vcpus = unmeasuredVcpus.getOrDefault(host, 0.0);
    return vcpus > 0 ? Math.max(LEAST_USE, Math.min(1, cores / vcpus)) : GUESSED_USE;
  }

  /** The hosts whose newest reading includes the VM. Just after a migration, that is its source. */
  private List<Gauge> readWith(Vm vm) {
    List<Gauge> found = new ArrayList<>(1);
    for (Stay stay : Stay.of(vm)) {
      Gauge gauge = gauges.get(stay.host());
      if (gauge != null && stay.covers(gauge.readAt())) {
        found.add(gauge);
      }
    }
    return found;
  }

  private Series onlyNow(double cores) {
    return Series.of(new long[] {observed.now().getEpochSecond()}, new double[] {cores});
  }
}
