package dev.trimtab.delegates.kinds.placement;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * A manifest, and what the cluster makes of it.
 *
 * @param survey with the pods of the workloads that do not exist yet
 * @param existing the manifest's workloads that do
 * @param refused the cluster's words for others that it would not create
 */
public record Arrival(
    String text,
    Manifest manifest,
    String mark,
    Survey survey,
    Set<Workload> existing,
    Map<Workload, String> refused) {

  static Arrival observe(PodCluster pods, String text, Manifest manifest) {
    Set<Workload> existing =
        manifest.workloads().stream()
            .map(Workload::of)
            .filter(workload -> pods.find(workload).isPresent())
            .collect(toSet());
    Map<Workload, String> refused = new HashMap<>(pods.refusals(text));
    refused.keySet().removeAll(existing);
    return new Arrival(
        text, manifest, UUID.randomUUID().toString(), pods.survey(text), existing, refused);
  }

  /** Those that are steered come first, or kube-scheduler could give their room to the others. */
  List<Workload> absent() {
    return manifest.workloads().stream()
        .map(Workload::of)
        .filter(workload -> !existing.contains(workload))
        .sorted(Comparator.comparing(workload -> !Launch.steers(workload)))
        .toList();
  }
}
