package dev.trimtab.algorithms.power.trace;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each VM is, as migrations change it. Hosts and VMs keep their places in the lists. */
final class Placing {
  private static final Duration DEPARTURES_KEPT = Duration.ofDays(7);

  private final List<Host> hosts;
  private final List<Vm> vms;
  private final Map<String, Integer> hostByName = new HashMap<>();
  private final Map<String, Integer> vmById = new HashMap<>();
  private final int[] hostOf;
  private @Nullable Inventory inventory;

  Placing(Inventory start) {
    hosts = new ArrayList<>(start.hosts());
    vms = new ArrayList<>(start.vms());
    hosts.forEach(host -> hostByName.put(host.name(), hostByName.size()));
    vms.forEach(vm -> vmById.put(vm.id(), vmById.size()));
    hostOf = vms.stream().mapToInt(vm -> placeOf(vm.host())).toArray();
  }

  int hostOf(int vm) {
    return hostOf[vm];
  }

  Inventory inventory() {
    if (inventory == null) {
      inventory = new Inventory(hosts, vms);
    }
    return inventory;
  }

  void move(String id, String to, Instant time) {
    int index = requireNonNull(vmById.get(id));
    Vm vm = vms.get(index);
    Instant oldest = time.minus(DEPARTURES_KEPT);
    List<Departure> departures =
        Stream.concat(Stream.of(new Departure(vm.host(), time)), vm.departures().stream())
            .filter(one -> one.time().isAfter(oldest))
            .toList();
    allocate(hostOf[index], Size.NONE.minus(vm.size()));
    hostOf[index] = placeOf(to);
    allocate(hostOf[index], vm.size());
    vms.set(
        index,
        new Vm(id, vm.name(), to, vm.size(), vm.needs(), vm.running(), vm.whyFixed(), departures));
    inventory = null;
  }

  private void allocate(int index, Size more) {
    Host host = hosts.get(index);
    hosts.set(
        index,
        new Host(
            host.name(),
            host.cores(),
            host.capacity(),
            host.allocated().plus(more),
            host.largestVm(),
            host.zone(),
            host.status()));
  }

  private int placeOf(String host) {
    return requireNonNull(hostByName.get(host));
  }
}
