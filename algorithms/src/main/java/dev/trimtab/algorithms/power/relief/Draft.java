package dev.trimtab.algorithms.power.relief;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Room;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A plan in the making: its moves so far, and the hosts as these leave them. */
final class Draft {
  /** A VM does not return to a host that it left less than this long ago. */
  private static final Duration NO_RETURN = Duration.ofDays(1);

  /** The roomiest hosts that fit are weighed, so that a move costs no more in a large cloud. */
  private static final int TARGETS_WEIGHED = 16;

  /** A host that a VM may go to, and the risk that it adds there. */
  record Landing(Prospect host, double addedRisk) {}

  private final Fleet fleet;
  private final Leeway leeway;
  private final Futures futures;
  private final Room room;
  private final List<Prospect> hosts = new ArrayList<>();
  private final Map<String, Move> moves = new LinkedHashMap<>();

  Draft(Fleet fleet, Leeway leeway) {
    this.fleet = fleet;
    this.leeway = leeway;
    futures = new Futures(fleet.loads().values());
    room = new Room(fleet.inventory());
    Map<String, List<Vm>> vms = new HashMap<>();
    fleet
        .inventory()
        .vms()
        .forEach(vm -> vms.computeIfAbsent(vm.host(), host -> new ArrayList<>()).add(vm));
    for (Host host : fleet.inventory().hosts()) {
      HostPower power = fleet.power().get(host.name());
      if (power != null && host.status() != Host.Status.DOWN) {
        List<Vm> own = vms.getOrDefault(host.name(), List.of());
        hosts.add(new Prospect(host, power, own, coresOf(own)));
      }
    }
    sortHosts();
  }

  /** The roomiest first. */
  List<Prospect> hosts() {
    return List.copyOf(hosts);
  }

  List<Move> moves() {
    return List.copyOf(moves.values());
  }

  int movesLeft() {
    return leeway.mostMoves() - moves.size();
  }

  Room room() {
    return room;
  }

  /** The host's VMs that may still move. */
  List<Guest> guestsOf(Prospect host) {
    return host.vms().stream()
        .filter(vm -> vm.running() && !moves.containsKey(vm.id()) && leeway.whyStays(vm).isEmpty())
        .map(vm -> new Guest(vm, futures.coresOf(vm, fleet.loadOf(vm))))
        .toList();
  }

  /** Hosts that fit the VM and stay under their limit with it, by the risk that it adds. */
  List<Landing> landings(Guest guest) {
    List<Landing> landings = new ArrayList<>();
    for (Prospect host : hosts) {
      if (host.spareCores() < guest.coresNow() || landings.size() == TARGETS_WEIGHED) {
        break;
      }
      if (mayGo(guest.vm(), host) && room.obstacle(guest.vm(), host.host()).isEmpty()) {
        landings.add(new Landing(host, host.riskWith(guest) - host.risk()));
      }
    }
    landings.sort(Comparator.comparingDouble(Landing::addedRisk));
    return landings;
  }

  /** Whether the host is free to use, another than its own, and none that it has just left. */
  boolean mayGo(Vm vm, Prospect target) {
    String name = target.host().name();
    for (Departure left : vm.departures()) {
      if (left.host().equals(name) && left.time().plus(NO_RETURN).isAfter(fleet.now())) {
        return false;
      }
    }
    return !name.equals(vm.host()) && !target.isReserved();
  }

  void move(Guest guest, Prospect from, Prospect to, String why) {
    double cores = guest.coresNow();
    moves.put(
        guest.vm().id(),
        new Move(guest.vm(), to.host().name(), from.wattsOf(cores), to.wattsOf(cores), why));
    room.arrive(guest.vm().size(), guest.vm().needs(), to.host());
    from.release(guest);
    to.receive(guest);
    sortHosts();
  }

  private void sortHosts() {
    hosts.sort(Comparator.comparingDouble(host -> -host.spareCores()));
  }

  private float[] coresOf(List<Vm> vms) {
    float[] sum = new float[Futures.COUNT];
    for (Vm vm : vms) {
      float[] cores = futures.coresOf(vm, fleet.loadOf(vm));
      for (int future = 0; future < sum.length; future++) {
        sum[future] += cores[future];
      }
    }
    return sum;
  }
}
