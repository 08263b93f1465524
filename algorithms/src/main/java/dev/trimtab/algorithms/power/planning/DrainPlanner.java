package dev.trimtab.algorithms.power.planning;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.hosting.Draining;
import dev.trimtab.algorithms.power.hosting.HostChoice;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Disables a host, moves off it what can go, and lists what must stay. Someone needs the host, so
 * no hold counts.
 *
 * @param host one of the fleet's
 */
public record DrainPlanner(String host, HostChoice choice, Optional<String> whyEstimated)
    implements Planner<Fleet, Berth> {
  @Override
  public Proposal<Berth> plan(Fleet fleet, Limits limits, Budget budget) {
    boolean open =
        fleet.inventory().hosts().stream()
            .anyMatch(one -> one.name().equals(host) && one.status() != Host.Status.DISABLED);
    Leeway leeway = new Leeway(limits.maxActions() - (open ? 1 : 0), Map.of());
    Moves moves = new Draining(host, choice).moves(fleet, leeway);
    MigrationActions migrations =
        new MigrationActions(fleet, troubledLast(moves.moves(), limits), Optional.of(host));
    List<Action<Berth>> actions = new ArrayList<>(open ? List.of(disabling()) : List.of());
    migrations.all().forEach(move -> actions.add(open ? onceDisabled(move) : move));
    List<Skip> skipped =
        actions.isEmpty() && moves.skipped().isEmpty()
            ? List.of(new Skip(target(), "It is disabled and empty."))
            : moves.skipped();
    return new Proposal<>(
        actions, skipped, new MigrationView(migrations, shortfalls(moves), whyEstimated));
  }

  /** A VM that failed to migrate before would stop the first wave, and so all the others, again. */
  private static List<Move> troubledLast(List<Move> moves, Limits limits) {
    Set<String> troubled =
        limits.holds().stream().filter(Hold::includesGrowth).map(Hold::target).collect(toSet());
    return moves.stream()
        .sorted(Comparator.comparing(move -> troubled.contains(move.vm().name())))
        .toList();
  }

  private List<Shortfall> shortfalls(Moves moves) {
    Predicate<Skip> later = skip -> skip.reason().equals(Draining.LATER);
    return List.of(
        new Shortfall(
            "Must stay on " + host, moves.skipped().stream().filter(later.negate()).toList()),
        new Shortfall(
            "Left for the next drain of " + host, moves.skipped().stream().filter(later).toList()));
  }

  private String target() {
    return "host " + host;
  }

  private Action<Berth> disabling() {
    return new Action<>(
        new Change<>(target(), Berth.ofHost(host, true), Berth.ofHost(host, false)),
        "Keeps new VMs off " + host + ". To reopen it, revert this action.",
        List.of(),
        false,
        Sequencing.IN_PLACE);
  }

  /** The loop sees for itself that there is no way back only if the host is disabled already. */
  private Action<Berth> onceDisabled(Action<Berth> move) {
    return new Action<>(
        move.change(),
        move.why(),
        move.savings(),
        move.grows(),
        new Sequencing(1, List.of(target()), Optional.empty()),
        move.evidence().plus(List.of(Risk.IRREVERSIBLE)));
  }
}
