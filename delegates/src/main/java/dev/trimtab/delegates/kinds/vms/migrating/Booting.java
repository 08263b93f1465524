package dev.trimtab.delegates.kinds.vms.migrating;

import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.kinds.vms.Wattmeter;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import dev.trimtab.delegates.power.Fleets;
import dev.trimtab.delegates.power.Sighting;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Counts the VMs that Trimtab has only just created, which may not have begun their work. Plans and
 * rechecks both see a fleet this way, or one would propose what the other skips.
 */
record Booting(Fleets fleets, Store store, String cluster) {
  private static final Duration BOOT = Duration.ofMinutes(10);

  private record Newcomer(JournalEntry creation, HostWatts.Shift expected) {}

  /** Each host also draws what its new VMs are expected to add, and its meter has yet to show. */
  Sighting observe(Model model) {
    Sighting seen = fleets.observe(cluster, Optional.of(model));
    Fleet fleet = seen.fleet();
    Map<String, HostPower> power = new HashMap<>(fleet.power());
    newcomers(fleet.now())
        .collect(groupingBy(one -> one.expected().host()))
        .forEach(
            (host, vms) ->
                power.computeIfPresent(
                    host, (name, drawn) -> plus(drawn, stillToCome(host, vms, seen))));
    return new Sighting(
        new Fleet(fleet.now(), fleet.inventory(), power, fleet.unknown(), fleet.loads()),
        seen.readings(),
        seen.whyEstimated());
  }

  /** The earliest first. */
  private Stream<Newcomer> newcomers(Instant now) {
    Map<String, List<HostWatts.Shift>> shifts = new HashMap<>();
    return store.journal().changedSince(cluster, Creating.NAME, now.minus(BOOT)).stream()
        .filter(entry -> entry.state().isInPlace())
        .sorted(Comparator.comparing(entry -> entry.startedAt().orElseThrow()))
        .flatMap(
            entry ->
                shifts.computeIfAbsent(entry.planId(), this::shiftsOf).stream()
                    .filter(shift -> shift.target().equals(entry.target()))
                    .map(shift -> new Newcomer(entry, shift)));
  }

  private List<HostWatts.Shift> shiftsOf(String planId) {
    return store.overviews().of(planId).watts().map(HostWatts::shifts).orElse(List.of());
  }

  private double stillToCome(String host, List<Newcomer> vms, Sighting seen) {
    double expected = vms.stream().mapToDouble(one -> one.expected().watts()).sum();
    double risen =
        Optional.ofNullable(seen.readings().get(host))
            .map(
                now ->
                    new Wattmeter.Draw(host, now, fleets.site(cluster).ratings().limitWatts(host)))
            .map(now -> now.riseSince(vms.get(0).creation().baseline()).orElse(0))
            .orElse(0.0);
    return Math.max(0, expected - Math.max(0, risen));
  }

  private static HostPower plus(HostPower power, double watts) {
    return new HostPower(
        power.limitWatts(),
        power.watts() + watts,
        power.forecastWatts().stream().map(forecast -> forecast + watts).findFirst(),
        power.trusted(),
        power.curve(),
        power.recent());
  }
}
