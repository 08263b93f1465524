package dev.trimtab.algorithms.power;

import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import java.util.List;
import java.util.Optional;

/** A fleet's watts as an approver reads them. */
public final class Wattage {
  private Wattage() {}

  /** Every host's watts, forecast and limit, and what each action does to them. */
  public static Overview overview(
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
    return Overview.NONE.with(new HostWatts(hosts, shifts));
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
