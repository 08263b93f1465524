package dev.trimtab.algorithms.power.planning;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Plans the live migrations that a way of relief picks, within the limits.
 *
 * @param whyEstimated a sentence on why VM load was not measured, if that is known
 */
public record MigrationPlanner(Relief relief, Optional<String> whyEstimated)
    implements Planner<Fleet, Berth> {
  /** No meter is finer. */
  private static final double LEAST_GAIN_WATTS = 1;

  public MigrationPlanner(Relief relief) {
    this(relief, Optional.empty());
  }

  @Override
  public Proposal<Berth> plan(Fleet fleet, Limits limits, Budget budget) {
    Leeway leeway = leeway(limits, hold -> true);
    Moves moves = beyondCoolDowns(fleet, limits, relief.moves(fleet, leeway));
    List<Skip> hot = new HotHosts(fleet, leeway, moves).explained();
    MigrationActions actions = new MigrationActions(fleet, moves.moves(), Optional.empty());
    List<Shortfall> shortfalls = List.of(new Shortfall("Stays over its limit", hot));
    return new Proposal<>(
        actions.all(),
        skipped(fleet, hot, moves),
        new MigrationView(actions, shortfalls, whyEstimated));
  }

  /**
   * A host that stays over its limit is short of something, like a container that has to grow. So
   * its VMs get a second look without the holds that growth ignores, such as the cool-down. None
   * goes back to the host that it has just left.
   */
  private Moves beyondCoolDowns(Fleet fleet, Limits limits, Moves patient) {
    Excess left = Excess.after(fleet, patient.moves());
    if (left.total() < LEAST_GAIN_WATTS || patient.moves().size() >= limits.maxActions()) {
      return patient;
    }
    Set<String> cooling =
        limits.holds().stream()
            .filter(hold -> !hold.includesGrowth())
            .map(Hold::target)
            .collect(toSet());
    Set<String> needed =
        fleet.inventory().vms().stream()
            .filter(vm -> cooling.contains(vm.name()) && left.of(vm.host()) > 0)
            .map(Vm::name)
            .collect(toSet());
    if (needed.isEmpty()) {
      return patient;
    }
    Moves urgent =
        relief.moves(
            fleet,
            leeway(limits, hold -> hold.includesGrowth() || !needed.contains(hold.target())));
    List<Move> onward =
        urgent.moves().stream()
            .filter(move -> !(needed.contains(move.vm().name()) && goesBack(move)))
            .map(move -> needed.contains(move.vm().name()) ? early(move) : move)
            .toList();
    return Excess.after(fleet, onward).total() <= left.total() - LEAST_GAIN_WATTS
        ? new Moves(onward, urgent.skipped())
        : patient;
  }

  private static boolean goesBack(Move move) {
    return move.vm().departures().stream().limit(1).anyMatch(left -> left.host().equals(move.to()));
  }

  private static Move early(Move move) {
    String why = move.why() + " Its cool-down is cut short, as other VMs cannot cool the host.";
    return new Move(move.vm(), move.to(), move.wattsOff(), move.wattsOn(), why);
  }

  private static Leeway leeway(Limits limits, Predicate<Hold> counts) {
    Map<String, String> held = new HashMap<>();
    limits.holds().stream()
        .filter(counts)
        .sorted(Comparator.comparing(Hold::until))
        .forEach(hold -> held.put(hold.target(), hold.inWords() + "."));
    return new Leeway(limits.maxActions(), held);
  }

  /** The gravest comes first, since a run with nothing to do quotes it. */
  private static List<Skip> skipped(Fleet fleet, List<Skip> hot, Moves moves) {
    Map<String, Skip> byTarget = new LinkedHashMap<>();
    Stream.of(hot, MigrationView.unknownHosts(fleet), moves.skipped())
        .flatMap(List::stream)
        .forEach(skip -> byTarget.putIfAbsent(skip.target(), skip));
    return List.copyOf(byTarget.values());
  }
}
