package dev.trimtab.algorithms.power.planning;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The hosts that a plan leaves over their limit. */
record HotHosts(Fleet fleet, Leeway leeway, Moves moves) {
  /** The hottest first, each with why it is not cooled. */
  List<Skip> explained() {
    Excess left = Excess.after(fleet, moves.moves());
    Map<String, List<Vm>> staying = new LinkedHashMap<>();
    fleet.inventory().hosts().stream()
        .map(Host::name)
        .filter(host -> left.of(host) > 0)
        .sorted(Comparator.comparingDouble(left::of).reversed())
        .forEach(host -> staying.put(host, new ArrayList<>()));
    if (staying.isEmpty()) {
      return List.of();
    }
    Set<String> leaving = moves.moves().stream().map(move -> move.vm().id()).collect(toSet());
    for (Vm vm : fleet.inventory().vms()) {
      List<Vm> neighbours = staying.get(vm.host());
      if (neighbours != null && vm.running() && !leaving.contains(vm.id())) {
        neighbours.add(vm);
      }
    }
    Map<String, String> told =
        moves.skipped().stream().collect(toMap(Skip::target, Skip::reason, (one, other) -> one));
    String avoided = avoided();
    List<Skip> hot = new ArrayList<>();
    staying.forEach(
        (host, vms) -> {
          String why = Optional.ofNullable(told.get(host)).orElseGet(() -> whyNotCooled(vms));
          hot.add(
              new Skip(
                  host,
                  "It stays "
                      + (long) Math.ceil(left.of(host))
                      + " W over its limit. "
                      + why
                      + avoided));
        });
    return hot;
  }

  /** A sentence, after a space, if that may be the cause. */
  private String avoided() {
    return fleet.inventory().hosts().stream()
        .filter(host -> host.status() == Host.Status.AVOIDED)
        .findFirst()
        .map(host -> " Migrations onto %s keep failing, so it is avoided.".formatted(host.name()))
        .orElse("");
  }

  private String whyNotCooled(List<Vm> vms) {
    if (moves.moves().size() >= leeway.mostMoves()) {
      return "The plan is full at " + leeway.mostMoves() + " actions.";
    } else if (vms.isEmpty()) {
      return "It has no running VM left to move.";
    }
    List<Vm> fixed = vms.stream().filter(vm -> leeway.whyStays(vm).isPresent()).toList();
    String others = fixed.size() < vms.size() ? "The method found no further move for it." : "";
    if (fixed.isEmpty()) {
      return others;
    }
    Vm first = fixed.get(0);
    return "Of its %d running VMs, %d may not move, such as %s: %s %s"
        .formatted(
            vms.size(), fixed.size(), first.name(), leeway.whyStays(first).orElseThrow(), others)
        .strip();
  }
}
