package dev.trimtab.algorithms.power.planning;

import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.HostWatts;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Presenter;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.moves.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What an approver sees of a plan of migrations as a whole.
 *
 * @param shortfalls empty ones are left out
 */
record MigrationView(
    MigrationActions actions, List<Shortfall> shortfalls, Optional<String> whyEstimated)
    implements Presenter {
  static List<Skip> unknownHosts(Fleet fleet) {
    List<Skip> unknown = new ArrayList<>();
    new TreeMap<>(fleet.unknown())
        .forEach(
            (host, why) ->
                unknown.add(
                    new Skip(
                        host, "Its watts are unknown, so it is not cooled or filled. " + why)));
    return unknown;
  }

  @Override
  public Overview of(Set<String> targets) {
    Fleet fleet = actions.fleet();
    List<Move> moves =
        actions.moves().stream().filter(move -> targets.contains(move.vm().name())).toList();
    List<HostWatts.Shift> shifts = new ArrayList<>();
    for (Move move : moves) {
      shifts.add(new HostWatts.Shift(move.vm().name(), move.vm().host(), -move.wattsOff()));
      shifts.add(new HostWatts.Shift(move.vm().name(), move.to(), move.wattsOn()));
    }
    return Overview.of(
        figures(new Excess(fleet).total(), Excess.after(fleet, moves).total()),
        Wattage.ofHosts(fleet, shifts, actions.draining()),
        List.of(grounds(fleet, targets)),
        shortfalls.stream().filter(one -> !one.targets().isEmpty()).toList());
  }

  private static List<Figure> figures(double before, double after) {
    String meaning =
        "Modelled, and summed over the hosts whose watts are known. Migrations move watts, and save"
            + " no energy.";
    return before == 0 && after == 0
        ? List.of()
        : List.of(new Figure("Power over the limit", before, after, Excess.UNIT, meaning));
  }

  private Facts grounds(Fleet fleet, Set<String> targets) {
    return new Facts(
        "What the plan rests on",
        targets.stream().sorted().toList(),
        List.of(
            Wattage.ofLoad(fleet, whyEstimated),
            new Facts.Fact(
                "Hosts with unknown watts", fleet.unknown().keySet().stream().sorted().toList())));
  }
}
