package dev.trimtab.connectors.simulation.cloud;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The hosts and VMs that a simulated cloud begins with. They have run for a week by then. */
public record CloudScenario(List<Hypervisor> hosts, List<Guest> vms) {
  public static final CloudScenario EMPTY = new CloudScenario(List.of(), List.of());

  public CloudScenario {
    hosts = List.copyOf(hosts);
    vms = List.copyOf(vms);
  }

  /** The ECPRF paper's: vm-01 to vm-14 on compute-1 at 875 W, and compute-2 empty at 234 W. */
  public static CloudScenario experiment() {
    return EMPTY
        .with(Hypervisor.named("compute-1"), Hypervisor.named("compute-2"))
        .withVms("vm", 14, "compute-1");
  }

  public CloudScenario with(Hypervisor... more) {
    return new CloudScenario(Stream.concat(hosts.stream(), Stream.of(more)).toList(), vms);
  }

  public CloudScenario with(Guest... more) {
    return new CloudScenario(hosts, Stream.concat(vms.stream(), Stream.of(more)).toList());
  }

  /** So many of the paper's VMs, named PREFIX-01 and up. */
  public CloudScenario withVms(String prefix, int count, String host) {
    return with(
        IntStream.rangeClosed(1, count)
            .mapToObj(number -> Guest.named("%s-%02d".formatted(prefix, number), host))
            .toArray(Guest[]::new));
  }
}
