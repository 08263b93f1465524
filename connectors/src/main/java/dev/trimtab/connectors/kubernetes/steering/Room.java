package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A last look at a node before pods are sent there. The scheduler would make room on a full one by
 * preempting pods of lower priority, which nobody approved.
 */
final class Room {
  private static final Footprint SLOT = new Footprint(Map.of("pods", 1L));

  private Room() {}

  /** Why the host cannot take these pods now. */
  static Optional<String> lack(KubernetesApi api, String host, List<JsonNode> arriving) {
    Namespace cluster = new Namespace(api, "");
    Optional<JsonNode> node = cluster.find(ApiResource.NODES, host);
    if (node.isEmpty()) {
      return Optional.of("There is no node " + host + " any more.");
    }
    Footprint used =
        total(cluster.podsOn(host).stream().filter(SeenPod::takesRoom).map(SeenPod::json));
    Footprint free = Footprint.of(node.get().at("/status/allocatable")).minus(used);
    Footprint asked = total(arriving.stream());
    return asked.amounts().keySet().stream()
        .sorted()
        .filter(resource -> asked.get(resource) > Math.max(0, free.get(resource)))
        .findFirst()
        .map(
            resource ->
                "%s has filled: it has %s free, and %s is needed (%s)."
                    .formatted(host, amount(free, resource), amount(asked, resource), resource));
  }

  private static String amount(Footprint all, String resource) {
    long amount = Math.max(0, all.get(resource));
    if (resource.equals("memory")) {
      return new Resources(0, amount).memoryText();
    }
    return amount + (Footprint.isCpu(resource) ? "m" : "");
  }

  private static Footprint total(Stream<JsonNode> pods) {
    return pods.map(pod -> Footprint.requests(pod).plus(SLOT))
        .reduce(Footprint.NONE, Footprint::plus);
  }
}
