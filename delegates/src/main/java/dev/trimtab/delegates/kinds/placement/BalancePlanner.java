package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.PlannedMove;
import dev.trimtab.algorithms.placement.Rebalancer;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Plans moves that are together worth their price, around the workloads that are held. */
record BalancePlanner(int maxMoves) implements Planner<Survey, Spot> {
  @Override
  public Proposal<Spot> plan(Survey survey, Limits limits, Budget budget) {
    Pins pins = Pins.forRebalancing(survey, limits.holds());
    Cluster cluster = pins.in(survey.cluster());
    int most = Math.min(maxMoves, limits.maxActions());
    List<PlannedMove> moves =
        Rebalancer.rebalance(cluster, most, Efforts.of(cluster, budget)).moves();
    MoveActions actions = new MoveActions(survey, moves);
    List<Skip> skipped = new ArrayList<>();
    skipped.add(
        new Skip(
            "the pods that may move",
            moves.size() == most
                ? "The plan has reached its limit of moves (" + most + ")."
                : "No %smove is worth its price.".formatted(moves.isEmpty() ? "" : "further ")));
    skipped.addAll(pins.byWorkload());
    return new Proposal<>(
        moves.stream()
            .map(move -> actions.action(move, actions.motive(move), false, List.of()))
            .toList(),
        skipped,
        actions.presenter(cluster, Optional.empty(), List.of()));
  }
}
