package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Workload;
import java.util.List;

/**
 * Whether a workload of a manifest exists.
 *
 * @param mark tells the workload that this plan created from any other of its name
 * @param manifest the digest of the file that is kept with the plan
 * @param hosts one for each replica
 * @param gain over kube-scheduler's placement, if the pods land as planned
 */
public record Presence(
    boolean exists,
    Workload workload,
    String mark,
    String manifest,
    List<String> hosts,
    Costs gain) {
  private static final int MOST_HOSTS_NAMED = 6;

  Presence absent() {
    return new Presence(false, workload, mark, manifest, List.of(), gain);
  }

  @Override
  public String toString() {
    if (!exists) {
      return "absent";
    }
    String pods = hosts.size() + (hosts.size() == 1 ? " pod" : " pods");
    if (hosts.isEmpty() || !Launch.steers(workload)) {
      return pods;
    }
    List<String> distinct = hosts.stream().distinct().sorted().toList();
    return pods
        + " on "
        + (distinct.size() > MOST_HOSTS_NAMED
            ? distinct.size() + " hosts"
            : String.join(", ", distinct));
  }
}
