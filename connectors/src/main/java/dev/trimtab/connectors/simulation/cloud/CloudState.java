package dev.trimtab.connectors.simulation.cloud;

import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A simulated cloud, as it is stored. Its collections change in place.
 *
 * @param start when its scenario began
 * @param hosts by name
 * @param vms by id, the oldest first. Deleted ones stay, for the watts that they drew.
 * @param writes how many each VM or host has accepted, by name
 */
record CloudState(
    Instant start,
    Map<String, Hypervisor> hosts,
    Map<String, Machine> vms,
    Map<String, Integer> writes) {
  private static final Duration PAST = Duration.ofDays(7);

  static CloudState of(CloudScenario scenario, Instant start) {
    CloudState state =
        new CloudState(start, new LinkedHashMap<>(), new LinkedHashMap<>(), new HashMap<>());
    scenario.hosts().forEach(state::put);
    scenario
        .vms()
        .forEach(
            vm -> state.add(vm, Optional.empty(), state.dawn(), state.dawn(), Optional.empty()));
    return state;
  }

  /** The time of the first sample. */
  Instant dawn() {
    return start.minus(PAST);
  }

  void put(Hypervisor host) {
    hosts.put(host.name(), host);
  }

  void put(Machine vm) {
    vms.put(vm.id(), vm);
  }

  void add(
      Guest guest, Optional<String> key, Instant appears, Instant built, Optional<String> fault) {
    put(
        new Machine(
            vms.size() + 1,
            guest,
            key,
            appears,
            built,
            fault,
            new ArrayList<>(),
            Optional.empty()));
  }

  void countWrite(String target) {
    writes.merge(target, 1, Integer::sum);
  }

  Optional<Machine> vm(String id, Instant now) {
    return Optional.ofNullable(vms.get(id)).filter(vm -> vm.exists(now));
  }

  List<Machine> existing(Instant now) {
    return vms.values().stream().filter(vm -> vm.exists(now)).toList();
  }

  /** A VM takes room on both hosts while it migrates. */
  Inventory inventory(Instant now) {
    Map<String, Size> allocated = new HashMap<>();
    Set<String> names = new HashSet<>();
    List<Vm> placed = new ArrayList<>();
    for (Machine vm : vms.values()) {
      if (vm.isPlaced(now)) {
        String name = vm.guest().name();
        placed.add(vm.toVm(names.add(name) ? name : name + " (" + vm.serial() + ")", now));
        allocated.merge(vm.host(now), vm.guest().size(), Size::plus);
        vm.underWay(now)
            .ifPresent(trip -> allocated.merge(trip.to(), vm.guest().size(), Size::plus));
      }
    }
    return new Inventory(
        hosts.values().stream()
            .map(host -> host.describe(allocated.getOrDefault(host.name(), Size.NONE)))
            .toList(),
        placed);
  }
}
