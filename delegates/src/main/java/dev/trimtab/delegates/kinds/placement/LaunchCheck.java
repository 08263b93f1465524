package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs the checker on the workloads that are left of a plan, against the cluster as it is now. */
record LaunchCheck(PodSite site, String manifest) {
  /** If one cannot be created, none is. */
  List<Skip> unsafe(List<Change<Presence>> launches) {
    List<Presence> wanted = launches.stream().map(Change::after).toList();
    return obstacle(wanted).stream()
        .flatMap(why -> launches.stream().map(launch -> new Skip(launch.target(), why)))
        .toList();
  }

  private Optional<String> obstacle(List<Presence> wanted) {
    Survey survey = site.pods().survey(manifest);
    Map<Workload, String> refusals = site.pods().refusals(manifest);
    Map<Workload, List<Integer>> newPods = survey.newContainers();
    int[] host = survey.cluster().containers().host().clone();
    for (Presence one : wanted) {
      List<Integer> pods = newPods.getOrDefault(one.workload(), List.of());
      int[] hosts =
          one.hosts().stream().mapToInt(survey.cluster().hosts().names()::indexOf).toArray();
      Optional<String> obstacle =
          whyNot(one.workload())
              .or(() -> Optional.ofNullable(refusals.get(one.workload())))
              .or(
                  () ->
                      pods.stream()
                          .flatMap(c -> survey.pods().get(c).whyPinned().stream())
                          .findAny());
      if (obstacle.isEmpty()
          && (pods.size() != hosts.length || Arrays.stream(hosts).anyMatch(found -> found < 0))) {
        obstacle = Optional.of("One of its hosts is gone.");
      }
      if (obstacle.isPresent()) {
        return obstacle.map(why -> one.workload().path() + " cannot be created. " + why);
      }
      IntStream.range(0, hosts.length).forEach(i -> host[pods.get(i)] = hosts[i]);
    }
    return Checker.placement(survey.required(), host).stream().findFirst().map(Breaches::inWords);
  }

  private Optional<String> whyNot(Workload workload) {
    if (!site.deploysTo(workload.namespace())) {
      return Optional.of("The settings no longer allow deploying in its namespace.");
    }
    return site.pods().find(workload).map(found -> "It exists by now, and is never overwritten.");
  }
}
