package dev.trimtab.connectors.kubernetes.pods;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.scheduling.Node;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.Scheduling;
import dev.trimtab.connectors.pods.Host;
import java.util.Optional;
import java.util.Set;

/**
 * The little that Trimtab keeps of a node.
 *
 * @param hindrance why not even its own pods are to be touched, as in "is not ready"
 */
record Machine(Node node, Footprint allocatable, boolean cordoned, Optional<String> hindrance) {
  private static final Set<String> REMOVAL_TAINTS =
      Set.of(
          "ToBeDeletedByClusterAutoscaler",
          "DeletionCandidateOfClusterAutoscaler",
          "karpenter.sh/disrupted",
          "karpenter.sh/disruption");

  static Machine read(JsonNode object) {
    Node node = Scheduling.node(object);
    return new Machine(
        node,
        Footprint.of(object.at("/status/allocatable")),
        object.at("/spec/unschedulable").asBoolean(),
        hindrance(object, node));
  }

  String name() {
    return node.name();
  }

  Host host() {
    return new Host(
        name(),
        cordoned,
        hindrance
            .or(() -> Optional.of("is cordoned").filter(state -> cordoned))
            .map("It %s."::formatted),
        isLeaving(node));
  }

  private static boolean isLeaving(Node node) {
    return node.taints().stream().map(Node.Taint::key).anyMatch(REMOVAL_TAINTS::contains);
  }

  private static Optional<String> hindrance(JsonNode object, Node node) {
    if (isLeaving(node)) {
      return Optional.of("is being removed by an autoscaler");
    } else if (object.path("metadata").hasNonNull("deletionTimestamp")) {
      return Optional.of("is being deleted");
    }
    return Fields.holds(object, "Ready") ? Optional.empty() : Optional.of("is not ready");
  }
}
