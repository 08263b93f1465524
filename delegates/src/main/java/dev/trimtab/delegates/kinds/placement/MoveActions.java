package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.PlannedMove;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Presenter;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.delegates.loop.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns planned moves into a plan's actions, and shows what any part of them does. */
final class MoveActions {
  private final Survey survey;
  private final HostView hosts;
  private final List<PlannedMove> moves;
  private final Map<Workload, List<Integer>> replicas;

  MoveActions(Survey survey, List<PlannedMove> moves) {
    this.survey = survey;
    this.hosts = new HostView(survey);
    this.moves = moves;
    this.replicas = survey.containersByWorkload();
  }

  Pod pod(PlannedMove planned) {
    return survey.pods().get(planned.move().container());
  }

  /** Why the move is worth making: the gap that it narrows, or the pods that it joins. */
  String motive(PlannedMove planned) {
    Move move = planned.move();
    String gap = planned.gain().imbalance() > 0 ? hosts.contrast(move.from(), move.to()) : "";
    String peers =
        planned.gain().communication() > 0
            ? hosts.name(move.to()) + " runs more of its application."
            : "";
    String both = (gap + " " + peers).strip();
    return both.isEmpty() ? "It gains only together with other moves." : both;
  }

  /**
   * One move's action.
   *
   * @param first the targets of what must come first, besides other moves
   */
  Action<Spot> action(PlannedMove planned, String why, boolean cordoned, List<String> first) {
    Move move = planned.move();
    Pod pod = pod(planned);
    List<Saving> gains = Gains.ofMove(planned.gain(), Saving.Basis.MODELLED);
    Stream<String> earlier = planned.after().stream().map(i -> Spot.targetOf(pod(moves.get(i))));
    return new Action<>(
        new Change<>(
            Spot.targetOf(pod),
            spot(move, move.from(), cordoned, Optional.of(pod.uid())),
            spot(move, move.to(), false, Optional.empty())),
        why + " The move " + Totals.inWords(gains) + ".",
        gains,
        false,
        new Sequencing(
            move.wave(),
            Stream.concat(first.stream(), earlier).toList(),
            Optional.of(pod.workload().path())));
  }

  /** Both costs are those of the given cluster, in which a host that is drained is closed. */
  Presenter presenter(Cluster cluster, Optional<String> draining, List<Shortfall> shortfalls) {
    return targets -> {
      int[] host = cluster.containers().host().clone();
      List<HostLoads.Shift> shifts = new ArrayList<>();
      for (PlannedMove planned : moves) {
        Move move = planned.move();
        String target = Spot.targetOf(pod(planned));
        if (targets.contains(target)) {
          host[move.container()] = move.to();
          shifts.add(hosts.shift(target, move.container(), move.from(), -1));
          shifts.add(hosts.shift(target, move.container(), move.to(), 1));
        }
      }
      return new Overview(
          Gains.figures(Costs.of(cluster), Costs.of(cluster.arranged(host))),
          Optional.of(hosts.loads(shifts, draining)),
          List.of(),
          List.of(),
          shortfalls);
    };
  }

  private Spot spot(Move move, int host, boolean cordoned, Optional<String> uid) {
    Pod pod = survey.pods().get(move.container());
    List<String> beside =
        replicas.getOrDefault(pod.workload(), List.of()).stream()
            .filter(other -> other != move.container())
            .filter(other -> survey.cluster().containers().host()[other] == host)
            .map(other -> survey.pods().get(other).uid())
            .toList();
    return new Spot(
        hosts.name(host),
        cordoned,
        Optional.of(
            new Spot.Occupant(pod.workload(), uid, beside, pod.makesBeforeBreak(), move.wave())));
  }
}
