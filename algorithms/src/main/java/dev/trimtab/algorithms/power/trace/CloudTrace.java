package dev.trimtab.algorithms.power.trace;

import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.series.Series;
import java.util.List;
import java.util.Map;

/**
 * A cloud without meters: a host draws its rated line over the cores in use.
 *
 * @param ratings in the order of the hosts
 * @param cores by VM id, for at least one of them; no series is empty
 */
public record CloudTrace(Inventory inventory, List<Rating> ratings, Map<String, Series> cores) {
  public CloudTrace {
    ratings = List.copyOf(ratings);
    cores = Map.copyOf(cores);
  }

  /** The names of the VMs that have no reading at all. */
  public List<String> unmeasured() {
    return inventory.vms().stream()
        .filter(vm -> !cores.containsKey(vm.id()))
        .map(Vm::name)
        .toList();
  }

  /** The names of the VMs whose readings stopped too long before the last sample to stand. */
  public List<String> silent() {
    long oldest = Ticks.lastSample(cores.values()) - Ticks.hold(Ticks.medianStep(cores.values()));
    return inventory.vms().stream()
        .filter(vm -> cores.containsKey(vm.id()) && cores.get(vm.id()).lastTime() < oldest)
        .map(Vm::name)
        .toList();
  }
}
