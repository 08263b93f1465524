package dev.trimtab.algorithms.power;

import dev.trimtab.algorithms.power.model.Vm;
import java.util.Optional;

/**
 * The state of a target of migrate-vms: where a VM runs, or whether a host takes VMs.
 *
 * @param vmId empty if the target is the host itself
 */
public record Berth(Optional<String> vmId, String host, boolean open) {
  public static Berth of(Vm vm, String host) {
    return new Berth(Optional.of(vm.id()), host, true);
  }

  public static Berth ofHost(String host, boolean open) {
    return new Berth(Optional.empty(), host, open);
  }
}
