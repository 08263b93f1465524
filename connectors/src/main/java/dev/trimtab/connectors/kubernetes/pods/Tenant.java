package dev.trimtab.connectors.kubernetes.pods;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pod that takes room on a node, or that a manifest would add.
 *
 * @param node empty for a manifest's pod
 * @param claims the names of its PersistentVolumeClaims
 * @param obstacle why it cannot be planned or moved, as far as the pod alone shows
 */
record Tenant(
    LivePod pod,
    Optional<String> node,
    Footprint requests,
    Footprint limits,
    Needs needs,
    List<String> claims,
    Optional<String> obstacle) {

  /**
   * A pod that is being deleted still takes room, and so does one that waits for a preemption.
   *
   * @param alike lets replicas share one copy of their needs
   */
  static Optional<Tenant> ifTakingRoom(JsonNode object, Map<Needs, Needs> alike) {
    if (List.of("Succeeded", "Failed").contains(object.at("/status/phase").asText())) {
      return Optional.empty();
    }
    return Stream.of("/spec/nodeName", "/status/nominatedNodeName")
        .map(field -> object.at(field).asText())
        .filter(node -> !node.isEmpty())
        .findFirst()
        .map(node -> of(object, Optional.of(node), Obstacles.toMoving(object), alike));
  }

  static Tenant of(
      JsonNode object, Optional<String> node, Optional<String> obstacle, Map<Needs, Needs> alike) {
    LivePod pod = LivePod.read(object);
    return new Tenant(
        pod,
        node,
        Footprint.requests(object),
        Footprint.limits(object),
        alike.computeIfAbsent(Needs.read(object.path("spec"), pod), needs -> needs),
        object
            .at("/spec/volumes")
            .valueStream()
            .flatMap(volume -> claim(pod, volume))
            .distinct()
            .toList(),
        obstacle.or(() -> Obstacles.toPlanning(object)));
  }

  String name() {
    return pod.name();
  }

  String namespace() {
    return pod.workload().namespace();
  }

  /** Such as {@code shop/storefront}. Without a label, a workload is an application of its own. */
  String application() {
    if (pod.owner().kind().equals("DaemonSet")) {
      // Daemons do not talk to each other, and on many nodes their pairs would drown all others.
      return namespace() + "/" + name();
    }
    return namespace() + "/" + Workload.application(pod.labels()).orElse(pod.workload().name());
  }

  private static Stream<String> claim(LivePod pod, JsonNode volume) {
    return volume.has("ephemeral")
        ? Stream.of(pod.name() + "-" + volume.path("name").asText())
        : Stream.ofNullable(volume.at("/persistentVolumeClaim/claimName").textValue());
  }
}
