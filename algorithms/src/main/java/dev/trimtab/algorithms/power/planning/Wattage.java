package dev.trimtab.algorithms.power.planning;

import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Vm;
import java.util.List;
import java.util.Optional;

/** A fleet's watts as an approver reads them. */
public final class Wattage {
  private Wattage() {}

  /** Every host's watts, forecast and limit, and what each action does to them. */
  public static HostWatts ofHosts(
      Fleet fleet, List<HostWatts.Shift> shifts, Optional<String> draining) {
    List<HostWatts.Host> hosts =
        fleet.inventory().hosts().stream()
            .map(
                host ->
                    new HostWatts.Host(
                        host.name(),
                        Optional.ofNullable(fleet.power().get(host.name())).map(Wattage::draw),
                        Optional.ofNullable(fleet.unknown().get(host.name())),
                        mark(host, draining)))
            .toList();
    return new HostWatts(hosts, shifts);
  }

  /** Whether the load of running VMs was measured or estimated, and why. */
  public static Facts.Fact ofLoad(Fleet fleet, Optional<String> whyEstimated) {
    List<Vm> running = fleet.inventory().vms().stream().filter(Vm::running).toList();
    long estimated = running.stream().filter(vm -> !fleet.loadOf(vm).measured()).count();
    String which =
        estimated == running.size()
            ? "Estimated from flavours."
            : "Measured, but estimated from flavours for %d of %d running VMs."
                .formatted(estimated, running.size());
    String words = estimated == 0 ? "Measured." : which + whyEstimated.map(" "::concat).orElse("");
    return new Facts.Fact("VM load", List.of(words));
  }

  private static HostWatts.Draw draw(HostPower power) {
    return new HostWatts.Draw(
        tenths(power.watts()),
        power.forecastWatts().stream().mapToObj(Wattage::tenths).findFirst(),
        power.trusted(),
        tenths(power.expectedWatts()),
        power.limitWatts());
  }

  private static Optional<String> mark(Host host, Optional<String> draining) {
    if (draining.equals(Optional.of(host.name()))) {
      return Optional.of("draining");
    }
    return switch (host.status()) {
      case OPEN -> Optional.empty();
      case AVOIDED -> Optional.of("avoided");
      case DISABLED -> Optional.of("disabled");
      case DOWN -> Optional.of("down");
    };
  }

  /** No meter is finer, and a thousand hosts are stored with each plan. */
  private static double tenths(double watts) {
    return Math.rint(10 * watts) / 10;
  }
}
