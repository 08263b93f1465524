package dev.trimtab.connectors.pods;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A cluster at one moment.
 *
 * @param cluster has pinned exactly the pods that say why, and closed exactly such hosts
 * @param hosts in the order of the cluster's hosts
 * @param pods in the order of the cluster's containers
 * @param preferences those of the cluster's rules that give way if a pod has no place otherwise
 */
public record Survey(Cluster cluster, List<Host> hosts, List<Pod> pods, List<Rule> preferences) {

  /** The cluster without its preferences. */
  public Cluster required() {
    Set<Rule> soft = Collections.newSetFromMap(new IdentityHashMap<>());
    soft.addAll(preferences);
    return new Cluster(
        cluster.resources(),
        cluster.hosts(),
        cluster.services(),
        cluster.containers(),
        cluster.rules().stream().filter(rule -> !soft.contains(rule)).toList());
  }

  public Map<Workload, List<Integer>> containersByWorkload() {
    return byWorkload(pod -> true);
  }

  /** Those that a manifest would add. */
  public Map<Workload, List<Integer>> newContainers() {
    return byWorkload(Pod::isNew);
  }

  private Map<Workload, List<Integer>> byWorkload(Predicate<Pod> wanted) {
    return IntStream.range(0, pods.size())
        .filter(container -> wanted.test(pods.get(container)))
        .boxed()
        .collect(Collectors.groupingBy(container -> pods.get(container).workload()));
  }
}
