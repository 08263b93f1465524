package dev.trimtab.algorithms.power.planning;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.moves.Move;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The watts by which hosts are expected to pass their limits, as moves are made. */
public final class Excess {
  public static final String WHAT = "power over the limit";
  public static final String UNIT = "W";

  private final Fleet fleet;
  private final Map<String, Double> added = new HashMap<>();

  Excess(Fleet fleet) {
    this.fleet = fleet;
  }

  /** A migration saves no energy: the VM draws about as much on its new host. */
  public static Saving lowered(double watts, Saving.Basis basis) {
    return new Saving(WHAT, watts, UNIT, Saving.BEFORE, basis);
  }

  static Excess after(Fleet fleet, List<Move> moves) {
    Excess excess = new Excess(fleet);
    moves.forEach(excess::make);
    return excess;
  }

  /** Returns by how much the move lowers the total. */
  double make(Move move) {
    String from = move.vm().host();
    double before = of(from) + of(move.to());
    added.merge(from, -move.wattsOff(), Double::sum);
    added.merge(move.to(), move.wattsOn(), Double::sum);
    return before - of(from) - of(move.to());
  }

  /** A host whose watts are unknown adds nothing, so plans list those apart. */
  double of(String host) {
    HostPower power = fleet.power().get(host);
    return power == null
        ? 0
        : Math.max(0, power.expectedWatts() + added.getOrDefault(host, 0.0) - power.limitWatts());
  }

  double total() {
    return fleet.inventory().hosts().stream().mapToDouble(host -> of(host.name())).sum();
  }
}
