package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.PlannedMove;
import dev.trimtab.algorithms.placement.Reassignment;
import dev.trimtab.algorithms.placement.Rebalancer;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.delegates.loop.Infeasible;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Cordons a host, moves off it what can go, and lists what must stay.
 *
 * @param owned the namespaces whose owners approve their moves in a plan of their own, which cannot
 *     wait for the cordon in another
 */
record DrainPlanner(String host, int maxMoves, Method method, Set<String> owned)
    implements Planner<Survey, Spot> {
  @Override
  public Proposal<Spot> plan(Survey survey, Limits limits, Budget budget) {
    int index = survey.cluster().hosts().names().indexOf(host);
    if (index < 0) {
      throw new Infeasible("The cluster has no host '" + host + "'. Give a node's name.");
    } else if (survey.hosts().get(index).leaving()) {
      throw new Infeasible("An autoscaler is removing " + host + ", and will empty it itself.");
    }
    boolean open = !survey.hosts().get(index).cordoned();
    BitSet drained = new BitSet();
    drained.set(index);
    Pins pins = Pins.forDrain(survey);
    Cluster cluster = survey.cluster().with(survey.cluster().hosts().closing(drained));
    int most = Math.min(maxMoves, limits.maxActions() - (open ? 1 : 0));
    Effort effort = Efforts.of(cluster, budget);
    Reassignment plan =
        emptiest(
            survey, pins, rules -> Rebalancer.drain(pins.in(rules), drained, most, method, effort));

    MoveActions moves = new MoveActions(survey, plan.moves());
    List<Action<Spot>> actions = new ArrayList<>(open ? List.of(cordon()) : List.of());
    plan.moves().forEach(move -> actions.add(action(moves, move, open)));
    List<Skip> staying =
        plan.staying().stream()
            .map(
                stay ->
                    new Skip(
                        Spot.targetOf(survey.pods().get(stay.container())),
                        pins.why(stay.container()).orElse(stay.reason())))
            .toList();
    List<Skip> skipped = new ArrayList<>(staying);
    if (actions.isEmpty() && staying.isEmpty()) {
      skipped.add(new Skip(target(), "It is cordoned and empty already."));
    }
    List<Shortfall> shortfalls =
        staying.isEmpty() ? List.of() : List.of(new Shortfall("Must stay on " + host, staying));
    return new Proposal<>(
        actions, skipped, moves.presenter(cluster, Optional.of(host), shortfalls));
  }

  /** Preferred rules give way if need be, or three replicas on three hosts could never drain. */
  private static Reassignment emptiest(
      Survey survey, Pins pins, Function<Cluster, Reassignment> drain) {
    Reassignment strict = drain.apply(survey.cluster());
    if (strict.staying().stream().allMatch(stay -> pins.why(stay.container()).isPresent())) {
      return strict;
    }
    Reassignment lenient = drain.apply(survey.required());
    return lenient.staying().size() < strict.staying().size() ? lenient : strict;
  }

  private String target() {
    return "host " + host;
  }

  private Action<Spot> cordon() {
    return new Action<>(
        new Change<>(target(), Spot.ofHost(host, false), Spot.ofHost(host, true)),
        "Keeps new pods off " + host + ". It stays cordoned until this action is reverted.",
        List.of(),
        false,
        Sequencing.IN_PLACE);
  }

  private Action<Spot> action(MoveActions moves, PlannedMove move, boolean open) {
    Pod pod = moves.pod(move);
    boolean waits = open && !owned.contains(pod.workload().namespace());
    String why =
        host
            + " is being drained."
            + (pod.makesBeforeBreak()
                ? ""
                : " The pod stops before its replacement starts, and kube-scheduler picks the"
                    + " host.");
    Action<Spot> action =
        moves.action(
            move,
            why,
            waits || !open || !pod.makesBeforeBreak(),
            waits ? List.of(target()) : List.of());
    // The loop sees this risk for itself only once the host is cordoned.
    return open && pod.makesBeforeBreak()
        ? action.with(Evidence.NONE.plus(List.of(Risk.IRREVERSIBLE)))
        : action;
  }
}
