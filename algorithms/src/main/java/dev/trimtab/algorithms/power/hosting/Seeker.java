package dev.trimtab.algorithms.power.hosting;

import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import java.util.Optional;

/**
 * A VM in search of a host.
 *
 * @param vm empty if it is yet to be created
 */
record Seeker(Optional<Vm> vm, Size size, Needs needs, Day cores, double peakCores) {
  Seeker(Optional<Vm> vm, Size size, Needs needs, Day cores) {
    this(vm, size, needs, cores, cores.peak());
  }

  boolean isOn(Host host) {
    return vm.isPresent() && vm.get().host().equals(host.name());
  }
}
