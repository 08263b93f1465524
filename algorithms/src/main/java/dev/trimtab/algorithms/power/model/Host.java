package dev.trimtab.algorithms.power.model;

import java.util.Optional;

/**
 * A hypervisor.
 *
 * @param cores the physical ones, which bound what its VMs can use
 * @param capacity what may be allocated: the total less the reserve, times the allocation ratio
 * @param allocated all that is taken, also by what is not among the VMs
 * @param largestVm what one VM may have at most
 */
public record Host(
    String name,
    double cores,
    Size capacity,
    Size allocated,
    Size largestVm,
    Optional<String> zone,
    Status status) {
  /** Only an open host takes VMs. Those of a disabled one still run, and can leave. */
  public enum Status {
    OPEN,
    /** Open to the cloud, but VMs keep failing to reach it. */
    AVOIDED,
    DISABLED,
    DOWN
  }

  public Host with(Status other) {
    return new Host(name, cores, capacity, allocated, largestVm, zone, other);
  }
}
