package dev.trimtab.delegates.kinds.placement;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placement;
import dev.trimtab.algorithms.placement.Placer;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.delegates.loop.Infeasible;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds a host for every new pod of a manifest, or proposes nothing and says why. */
record LaunchPlanner(Method method) implements Planner<Arrival, Presence> {
  private static final int MOST_CAUSES_NAMED = 5;
  private static final String EXISTS = "It exists already, and is never overwritten.";

  @Override
  public Proposal<Presence> plan(Arrival arrival, Limits limits, Budget budget) {
    refuseWhatCannotStart(arrival, limits);
    Effort effort = Efforts.of(arrival.survey().cluster(), budget);
    Placement placement = place(arrival.survey(), method, effort);
    refuseUnplaced(arrival, placement);
    LaunchActions actions =
        new LaunchActions(
            arrival, placement.host(), place(arrival.survey(), Method.KUBE, effort).host());
    List<Skip> existing = existing(arrival).toList();
    return new Proposal<>(
        actions.all(),
        existing,
        actions.presenter(
            existing.isEmpty() ? List.of() : List.of(new Shortfall("Not deployed", existing))));
  }

  /** Preferred rules give way where a pod would have no place otherwise. */
  private static Placement place(Survey survey, Method method, Effort effort) {
    Placement strict = Placer.place(survey.cluster(), method, Method.PAPER_D, effort);
    return strict.unplaced().stream().anyMatch(one -> survey.pods().get(one.container()).isNew())
        ? Placer.place(survey.required(), method, Method.PAPER_D, effort)
        : strict;
  }

  private static void refuseWhatCannotStart(Arrival arrival, Limits limits) {
    if (arrival.absent().isEmpty()) {
      refuseAny(existing(arrival));
    }
    refuseAny(
        arrival.refused().entrySet().stream()
            .map(refusal -> new Skip(refusal.getKey().path(), refusal.getValue())));
    if (arrival.absent().size() > limits.maxActions()) {
      throw new Infeasible(
          "The manifest has %d new workloads, but a plan holds %d actions at most. Split it."
              .formatted(arrival.absent().size(), limits.maxActions()));
    }
  }

  /** Names the first pod of each workload that has no host. */
  private static void refuseUnplaced(Arrival arrival, Placement placement) {
    Map<Workload, Skip> causes = new HashMap<>();
    for (var unplaced : placement.unplaced()) {
      Pod pod = arrival.survey().pods().get(unplaced.container());
      if (pod.isNew()) {
        String why = pod.whyPinned().orElse("A pod fits nowhere. " + unplaced.reason());
        causes.putIfAbsent(pod.workload(), new Skip(pod.workload().path(), why));
      }
    }
    refuseAny(causes.values().stream());
  }

  private static Stream<Skip> existing(Arrival arrival) {
    return arrival.existing().stream()
        .map(Workload::path)
        .sorted()
        .map(path -> new Skip(path, EXISTS));
  }

  private static void refuseAny(Stream<Skip> causes) {
    List<String> all = causes.map(one -> one.target() + ": " + one.reason()).sorted().toList();
    if (!all.isEmpty()) {
      int more = all.size() - MOST_CAUSES_NAMED;
      throw new Infeasible(
          "Nothing was deployed. "
              + all.stream().limit(MOST_CAUSES_NAMED).collect(joining(" "))
              + (more > 0 ? " And " + more + " more." : ""));
    }
  }
}
