package dev.trimtab.delegates.kinds.vms.migrating;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import dev.trimtab.algorithms.power.planning.Berth;
import dev.trimtab.algorithms.power.planning.MigrationPlanner;
import dev.trimtab.delegates.kinds.vms.Suspects;
import dev.trimtab.delegates.power.Sighting;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plans relief around what other plans are doing, which the watts do not show yet. */
record Relieving(Relief relief, Traffic traffic, InstantSource wall)
    implements Planner<Sighting, Berth> {
  private static final Skip ALL_COOL = new Skip("the hosts", "None needs cooling.");

  @Override
  public Proposal<Berth> plan(Sighting seen, Limits limits, Budget budget) {
    Map<String, String> busyHosts = traffic.beingRelieved(wall.instant());
    Suspects suspects = traffic.suspects(wall.instant());
    busyHosts.putAll(new Rests(suspects).ofSources());
    Map<String, String> busyVms = traffic.locked();
    for (Vm vm : seen.fleet().inventory().vms()) {
      Optional.ofNullable(busyHosts.get(vm.host())).ifPresent(why -> busyVms.put(vm.name(), why));
    }
    Relief around =
        (fleet, leeway) -> {
          Map<String, String> held = new HashMap<>(leeway.held());
          held.putAll(busyVms);
          Moves moves = relief.moves(fleet, new Leeway(leeway.mostMoves(), held));
          List<Skip> skipped = new ArrayList<>();
          busyHosts.forEach((host, why) -> skipped.add(new Skip(host, why)));
          new Rests(suspects).ofTargets().forEach((host, why) -> skipped.add(new Skip(host, why)));
          skipped.addAll(moves.skipped());
          return new Moves(moves.moves(), skipped);
        };
    Proposal<Berth> proposal =
        new MigrationPlanner(around, seen.whyEstimated())
            .plan(suspects.marked(seen.fleet()), limits, budget);
    return proposal.actions().isEmpty() && proposal.skipped().isEmpty()
        ? new Proposal<>(List.of(), List.of(ALL_COOL))
        : proposal;
  }
}
