package dev.trimtab.delegates.kinds.vms.migrating;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Room;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Checks migrations one after another, each beside those that it has let through. */
final class MigrationCheck {
  /** A host that was over its limit has cooled by itself once it is below this share of it. */
  private static final double COOL_SHARE = 0.95;

  /** A survey of a large cloud takes minutes, and its time is that of its end. */
  private static final Duration SURVEY_TAKES = Duration.ofMinutes(5);

  private final Fleet fleet;
  private final Room room;
  private final Map<String, Host> hosts;
  private final Map<String, Vm> vms;

  /** By host, for those whose watts are known. */
  private final Map<String, Double> watts = new HashMap<>();

  /** The draws are readings that are newer than the fleet. */
  MigrationCheck(Fleet fleet, Traffic traffic, Map<String, Wattmeter.Draw> draws) {
    this.fleet = fleet;
    room = new Room(fleet.inventory());
    hosts = fleet.inventory().hosts().stream().collect(toMap(Host::name, host -> host));
    vms = fleet.inventory().vms().stream().collect(toMap(Vm::id, vm -> vm));
    fleet.power().forEach((host, power) -> watts.put(host, power.watts()));
    traffic.headings(fleet.now().minus(SURVEY_TAKES)).forEach(this::expect);
    draws.forEach(
        (host, draw) -> {
          if (draw.reading() instanceof PowerReading.Known now) {
            watts.computeIfPresent(host, (name, modelled) -> Math.max(modelled, now.watts()));
          }
        });
  }

  /** Why the move is unsafe. If it is not, it counts from now on. */
  Optional<String> book(Change<Berth> move) {
    return book(move, 0);
  }

  /** The same for an undo, which may pass a limit by as much as the host that it leaves does. */
  Optional<String> bookUndo(Change<Berth> back) {
    return book(back, Math.max(0, excess(back.before().host(), 0).orElse(0.0)));
  }

  Optional<String> whyNeedless(Change<Berth> move) {
    String source = move.before().host();
    return Optional.ofNullable(fleet.power().get(source))
        .filter(any -> move.before().hot() && move.before().open())
        .filter(power -> power.watts() < COOL_SHARE * power.limitWatts())
        .map(
            power ->
                "It is no longer needed: %s draws %.0f W, and its limit is %.0f W."
                    .formatted(source, power.watts(), power.limitWatts()));
  }

  private Optional<String> book(Change<Berth> move, double allowedExcess) {
    Vm vm = vms.get(Trips.vmId(move));
    Host target = hosts.get(move.after().host());
    if (vm == null) {
      return Optional.of("The VM is gone.");
    } else if (target == null) {
      return Optional.of("The host " + move.after().host() + " is gone.");
    } else if (vm.host().equals(target.name())) {
      return Optional.empty();
    }
    Optional<String> obstacle =
        whyNotOff(vm, move.before().host())
            .or(() -> room.obstacle(vm, target).map(one -> target.name() + " " + one.words() + "."))
            .or(() -> whyTooHot(vm, target.name(), allowedExcess));
    if (obstacle.isEmpty()) {
      arrive(vm, target);
    }
    return obstacle;
  }

  private Optional<String> whyNotOff(Vm vm, String source) {
    if (!vm.host().equals(source)) {
      return Optional.of("It is on %s now, and no longer on %s.".formatted(vm.host(), source));
    }
    return Optional.ofNullable(hosts.get(source))
        .filter(host -> host.status() == Host.Status.DOWN)
        .map(down -> "Its host " + source + " is down.")
        .or(vm::whyFixed);
  }

  private Optional<String> whyTooHot(Vm vm, String target, double allowedExcess) {
    HostPower power = fleet.power().get(target);
    if (power == null) {
      return Optional.of(
          "The watts of %s are unknown. %s".formatted(target, fleet.unknown().get(target)));
    }
    return excess(target, fleet.wattsOf(vm, power))
        .filter(excess -> excess > allowedExcess)
        .map(
            excess ->
                "It would take %s to %.0f W, over its limit of %.0f W."
                    .formatted(target, Math.ceil(power.limitWatts() + excess), power.limitWatts()));
  }

  /** Below zero for a host that would stay within its limit; empty if its watts are unknown. */
  private Optional<Double> excess(String host, double more) {
    return Optional.ofNullable(fleet.power().get(host))
        .map(power -> requireNonNull(watts.get(host)) + more - power.limitWatts());
  }

  /** For a migration that the survey may have missed. */
  private void expect(String vmId, String hostName) {
    Vm vm = vms.get(vmId);
    Host host = hosts.get(hostName);
    if (vm != null && host != null && !vm.host().equals(hostName)) {
      arrive(vm, host);
    }
  }

  private void arrive(Vm vm, Host host) {
    room.arrive(vm.size(), vm.needs(), host);
    Optional.ofNullable(fleet.power().get(host.name()))
        .ifPresent(power -> watts.merge(host.name(), fleet.wattsOf(vm, power), Double::sum));
  }
}
