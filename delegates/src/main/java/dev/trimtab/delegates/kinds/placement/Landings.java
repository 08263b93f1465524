package dev.trimtab.delegates.kinds.placement;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the pod that a move left on its new host, judges it, and measures what was gained. */
record Landings(PodCluster pods, Watch watch) {
  /** The uids of each workload's pods before its move, by which the new one stands out. */
  Map<String, String> baselines(List<Change<Spot>> changes) {
    Map<String, String> uids = new HashMap<>();
    for (Change<Spot> change : changes) {
      change
          .before()
          .replica()
          .flatMap(replica -> pods.find(replica.workload()))
          .map(all -> all.pods().stream().map(Replicas.Replica::uid).collect(joining(" ")))
          .ifPresent(known -> uids.put(change.target(), known));
    }
    return uids;
  }

  Map<String, Verdict> verdicts(List<Applied<Spot>> changes) {
    Map<String, Verdict> verdicts = new HashMap<>();
    Map<Applied<Spot>, String> landed = new LinkedHashMap<>();
    for (Applied<Spot> applied : changes) {
      Change<Spot> change = applied.change();
      if (Spot.isCordon(change)) {
        verdicts.put(change.target(), ofCordon(change.after()));
      } else {
        Optional<Replicas.Replica> pod = newcomer(applied);
        Verdict verdict = pod.map(found -> of(found, applied)).orElseGet(() -> gone(applied));
        verdicts.put(change.target(), verdict);
        if (verdict instanceof Verdict.Healthy) {
          landed.put(applied, pod.orElseThrow().uid());
        }
      }
    }
    if (landed.keySet().stream().anyMatch(watch::isOver)) {
      verdicts.putAll(withGains(landed));
    }
    return verdicts;
  }

  private Verdict ofCordon(Spot wanted) {
    return pods.host(wanted.host()).filter(host -> host.cordoned() == wanted.cordoned()).isPresent()
        ? new Verdict.Healthy(List.of())
        : new Verdict.Overtaken("Someone has since changed the host, or removed it.");
  }

  private Verdict of(Replicas.Replica pod, Applied<Spot> applied) {
    return watch
        .harm(pod, applied)
        .<Verdict>map(Verdict.Worse::new)
        .orElse(
            pod.ready()
                ? new Verdict.Healthy(List.of())
                : new Verdict.Unsettled("The pod " + pod.name() + " is not ready."));
  }

  private static Verdict gone(Applied<Spot> applied) {
    return applied.baseline().isEmpty()
        ? new Verdict.Unobserved("The pod had left by itself.", List.of())
        : new Verdict.Overtaken(
            "Its new pod is no longer on %s, as after a rollout."
                .formatted(applied.change().after()));
  }

  private Optional<Replicas.Replica> newcomer(Applied<Spot> applied) {
    Spot to = applied.change().after();
    return pods.find(to.occupant().workload()).stream()
        .flatMap(all -> (to.occupant().steered() ? all.on(to.host()) : all.pods()).stream())
        .filter(pod -> applied.baseline().map(uids -> isNew(pod, uids)).orElse(false))
        .findFirst();
  }

  private static boolean isNew(Replicas.Replica pod, String earlierUids) {
    return !List.of(earlierUids.split(" ")).contains(pod.uid());
  }

  /** Puts the pods back on paper, the latest first, so that their gains add up to the whole. */
  private Map<String, Verdict> withGains(Map<Applied<Spot>, String> landed) {
    Survey survey = pods.survey();
    Cluster cluster = survey.cluster();
    List<String> uids = survey.pods().stream().map(Pod::uid).toList();
    List<Applied<Spot>> latestFirst = new ArrayList<>(landed.keySet());
    latestFirst.sort(Comparator.comparing(Applied::since));
    Collections.reverse(latestFirst);
    int[] host = cluster.containers().host().clone();
    Costs after = Costs.of(cluster);
    Map<String, Verdict> verdicts = new HashMap<>();
    for (Applied<Spot> applied : latestFirst) {
      int container = uids.indexOf(landed.get(applied));
      int from = cluster.hosts().names().indexOf(applied.change().before().host());
      if (container >= 0 && from >= 0) {
        host[container] = from;
        Costs before = Costs.of(cluster.arranged(host.clone()));
        verdicts.put(
            applied.change().target(),
            new Verdict.Healthy(Gains.ofMove(Gains.between(before, after), Saving.Basis.MEASURED)));
        after = before;
      }
    }
    return verdicts;
  }
}
