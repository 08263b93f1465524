package dev.trimtab.delegates.kinds.placement;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The pods that a plan has to leave where they are, and why. */
final class Pins {
  private final Survey survey;
  private final Map<Integer, String> reasons = new HashMap<>();

  private Pins(Survey survey, Function<Pod, Optional<String>> more) {
    this.survey = survey;
    for (int container = 0; container < survey.pods().size(); container++) {
      Pod pod = survey.pods().get(container);
      Optional<String> why = pod.whyPinned().or(() -> more.apply(pod));
      if (why.isPresent()) {
        reasons.put(container, why.get());
      }
    }
  }

  /** A hold on one pod holds its workload, since a pod that moves gets a new name. */
  static Pins forRebalancing(Survey survey, List<Hold> holds) {
    Map<String, Hold> longest = new HashMap<>();
    holds.stream()
        .sorted(Comparator.comparing(Hold::until))
        .forEach(hold -> longest.put(Spot.workloadOf(hold.target()), hold));
    return new Pins(
        survey,
        pod ->
            pod.makesBeforeBreak()
                ? Optional.ofNullable(longest.get(pod.workload().path()))
                    .map(hold -> hold.inWords() + ".")
                : Optional.of("It cannot run beside its replacement, so only a drain moves it."));
  }

  /** Someone needs the host, so no cool-down counts. */
  static Pins forDrain(Survey survey) {
    int[] host = survey.cluster().containers().host();
    Map<Workload, Long> running =
        IntStream.range(0, host.length)
            .filter(container -> host[container] != Containers.NOWHERE)
            .mapToObj(container -> survey.pods().get(container).workload())
            .collect(groupingBy(workload -> workload, counting()));
    return new Pins(
        survey,
        pod ->
            Optional.of("It is the only replica, and would stop before its replacement starts.")
                .filter(
                    why ->
                        !pod.makesBeforeBreak() && running.getOrDefault(pod.workload(), 0L) < 2));
  }

  /** One of the survey's clusters, with these pods pinned. */
  Cluster in(Cluster cluster) {
    BitSet pinned = new BitSet();
    reasons.keySet().forEach(pinned::set);
    return cluster.with(cluster.containers().pinning(pinned));
  }

  Optional<String> why(int container) {
    return Optional.ofNullable(reasons.get(container));
  }

  /** One for each workload, with the reason of its first pinned pod. */
  List<Skip> byWorkload() {
    return survey.containersByWorkload().entrySet().stream()
        .flatMap(one -> why(one.getValue()).map(why -> new Skip(one.getKey().path(), why)).stream())
        .sorted(Comparator.comparing(Skip::target))
        .toList();
  }

  /** It says so where the reason holds for only some, since the others may well move. */
  private Optional<String> why(List<Integer> replicas) {
    List<String> all = replicas.stream().flatMap(pod -> why(pod).stream()).toList();
    return all.stream()
        .findFirst()
        .map(
            first -> {
              int alike = Collections.frequency(all, first);
              return alike == replicas.size()
                  ? first
                  : "For %d of its %d pods: %s".formatted(alike, replicas.size(), first);
            });
  }
}
