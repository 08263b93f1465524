package dev.trimtab.algorithms.power.planning;

import dev.trimtab.algorithms.power.model.Vm;
import java.util.Optional;

/**
 * The state of a target of migrate-vms: where a VM runs, or whether a host takes VMs.
 *
 * @param vmId empty if the target is the host itself
 * @param open for a VM, false if its host is being drained
 * @param hot whether the plan found this VM's host over its limit
 */
public record Berth(Optional<String> vmId, String host, boolean open, boolean hot) {
  public static Berth of(Vm vm, String host) {
    return new Berth(Optional.of(vm.id()), host, true, false);
  }

  public static Berth ofHost(String host, boolean open) {
    return new Berth(Optional.empty(), host, open, false);
  }
}
