package dev.trimtab.algorithms.power.model;

import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/**
 * What the planners see.
 *
 * @param power by host, for those whose watts are known. Only these take VMs.
 * @param unknown for each other host, a sentence on why
 * @param loads by VM id, for each of them
 */
public record Fleet(
    Instant now,
    Inventory inventory,
    Map<String, HostPower> power,
    Map<String, String> unknown,
    Map<String, VmLoad> loads) {
  /** What the VM's present load draws on a host with this power. */
  public double wattsOf(Vm vm, HostPower on) {
    return on.curve().wattsPerCore() * loadOf(vm).coresNow();
  }

  public VmLoad loadOf(Vm vm) {
    return Objects.requireNonNull(loads.get(vm.id()));
  }
}
