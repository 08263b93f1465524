package dev.trimtab.algorithms.power.published;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Room;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The moves of one run of a baseline, kept within {@link Room} and {@link Leeway}. */
final class Round {
  /** A host whose watts are known. */
  record Metered(Host host, HostPower power) {
    String name() {
      return host.name();
    }
  }

  private final Fleet fleet;
  private final Leeway leeway;
  private final Room room;
  private final Map<String, List<Vm>> vmsByHost;
  private final List<Move> moves = new ArrayList<>();
  private final List<Skip> skipped = new ArrayList<>();

  Round(Fleet fleet, Leeway leeway) {
    this.fleet = fleet;
    this.leeway = leeway;
    room = new Room(fleet.inventory());
    vmsByHost = fleet.inventory().vms().stream().collect(Collectors.groupingBy(Vm::host));
  }

  /** By name. */
  List<Metered> hosts() {
    return fleet.inventory().hosts().stream()
        .flatMap(
            host ->
                Stream.ofNullable(fleet.power().get(host.name()))
                    .map(power -> new Metered(host, power)))
        .sorted(Comparator.comparing(Metered::name))
        .toList();
  }

  /** The VMs that may leave and would take something off, the busiest first. Notes the others. */
  List<Vm> movable(Metered source) {
    List<Vm> movable = new ArrayList<>();
    for (Vm vm : vmsByHost.getOrDefault(source.name(), List.of())) {
      if (watts(vm, source) > 0) {
        leeway
            .whyStays(vm)
            .ifPresentOrElse(why -> skipped.add(new Skip(vm.name(), why)), () -> movable.add(vm));
      }
    }
    movable.sort(Comparator.comparingDouble((Vm vm) -> -watts(vm, source)).thenComparing(Vm::name));
    return movable;
  }

  double watts(Vm vm, Metered on) {
    return fleet.wattsOf(vm, on.power());
  }

  boolean fits(Vm vm, Metered target) {
    return room.obstacle(vm, target.host()).isEmpty();
  }

  boolean isFull() {
    return moves.size() >= leeway.mostMoves();
  }

  void move(Vm vm, Metered source, Metered target, String why) {
    room.arrive(vm.size(), vm.needs(), target.host());
    moves.add(new Move(vm, target.name(), watts(vm, source), watts(vm, target), why));
  }

  void leaveHot(Metered host) {
    String why = isFull() ? "The plan is full." : "No VM that may move fits another host.";
    skipped.add(new Skip(host.name(), why));
  }

  Moves moves() {
    return new Moves(moves, skipped);
  }
}
