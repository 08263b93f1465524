package dev.trimtab.connectors.kubernetes.steering;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.pods.Surveyor;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/** Pods that Trimtab makes from a ReplicaSet's template, each for one node, to be adopted by it. */
final class StandIns {
  /** Its value stands for the move or launch that the pod was made for. */
  static final String LABEL = Surveyor.STAND_IN;

  /** A Deployment's ReplicaSet adopts no pod that lacks this label. Services do not mind. */
  static final String HASH = "pod-template-hash";

  /** Kubernetes' own for generated names, by which a workload's history is found. */
  private static final String ALPHABET = "bcdfghjklmnpqrstvwxz2456789";

  private static final int LONGEST_PREFIX = 58;
  private static final int SUFFIX = 5;
  private static final int TAG = 13;

  /** A pod that is yet to be created, and the host it is meant for. */
  record Destined(ObjectNode pod, String host) {}

  private StandIns() {}

  /** The value of {@link #LABEL} for a key of any length. */
  static String tag(String key) {
    return letters(key, 0, TAG);
  }

  /**
   * Named as the ReplicaSet would name it, but always alike, so that no retry makes a second.
   *
   * @param index tells the pods of one key apart
   */
  static ObjectNode of(JsonNode replicaSet, String key, int index) {
    ObjectNode pod = fromTemplate(replicaSet);
    String prefix = pod.at("/metadata/generateName").asText();
    String stem = prefix.substring(0, Math.min(prefix.length(), LONGEST_PREFIX));
    pod.withObject("/metadata").put("name", stem + letters("pod " + key, index, SUFFIX));
    pod.withObject("/metadata/labels").put(LABEL, tag(key));
    return Gate.closedOn(pod);
  }

  /** What a controller takes of its template. */
  static ObjectNode fromTemplate(JsonNode workload) {
    JsonNode template = workload.at("/spec/template").deepCopy();
    ObjectNode pod = Fields.JSON.createObjectNode();
    pod.set(
        "metadata", template.withObject("/metadata").retain("labels", "annotations", "finalizers"));
    pod.set("spec", template.path("spec"));
    pod.withObject("/metadata").put("generateName", Fields.name(workload) + "-");
    return pod;
  }

  /**
   * Creates the pods on a fuse and nominates their hosts, unless a host has no room for its own.
   *
   * @param pods in the order for the scheduler, all from this ReplicaSet's template
   * @param fuse asked only if there is room
   */
  static Optional<String> send(
      Namespace namespace, JsonNode replicaSet, List<Destined> pods, Supplier<Fuse> fuse) {
    KubernetesApi api = namespace.api();
    // Admission adds sidecars and default requests.
    JsonNode admitted =
        api.dryRunCreate(ApiResource.PODS, namespace.name(), fromTemplate(replicaSet));
    Map<String, List<Destined>> byHost =
        pods.stream().collect(groupingBy(Destined::host, TreeMap::new, toList()));
    Optional<String> lack =
        SideBySide.map(
                byHost.entrySet(),
                host -> Room.lack(api, host.getKey(), nCopies(host.getValue().size(), admitted)))
            .stream()
            .flatMap(Optional::stream)
            .findFirst();
    if (lack.isEmpty()) {
      Fuse lit = fuse.get();
      for (Destined one : pods) {
        namespace.create(ApiResource.PODS, lit.holding(one.pod()));
        Gate.open(namespace, Fields.name(one.pod()), one.host());
      }
    }
    return lack;
  }

  /**
   * Keeps the ReplicaSet from adopting the pod for now. The API server would have narrowed some
   * affinity terms by the missing label, and left wide they would hinder the next rollout.
   */
  static void withholdHash(ObjectNode pod) {
    JsonNode hash = pod.withObject("/metadata/labels").remove(HASH);
    for (JsonNode term : pod.at("/spec/affinity").findParents("topologyKey")) {
      narrow(term, "matchLabelKeys", "In", hash);
      narrow(term, "mismatchLabelKeys", "NotIn", hash);
    }
  }

  private static void narrow(JsonNode term, String field, String operator, JsonNode hash) {
    if (term.path(field).valueStream().anyMatch(key -> key.asText().equals(HASH))) {
      term.withArrayProperty(field).removeIf(key -> key.asText().equals(HASH));
      term.withObject("/labelSelector")
          .withArrayProperty("matchExpressions")
          .addObject()
          .put("key", HASH)
          .put("operator", operator)
          .putArray("values")
          .add(hash);
    }
  }

  /** It names no controller: a disruption budget stops all evictions for one that has no scale. */
  static ObjectNode reference(ApiResource resource, String kind, JsonNode owner) {
    return Fields.JSON
        .createObjectNode()
        .put("apiVersion", resource.apiVersion())
        .put("kind", kind)
        .put("name", Fields.name(owner))
        .put("uid", owner.at("/metadata/uid").asText());
  }

  /** Why there is no use in waiting for it to run on that host. */
  static Optional<String> whyHopeless(SeenPod standIn, String host, Timing timing) {
    LivePod pod = standIn.live();
    if (!standIn.isBound()) {
      Instant longAgo = timing.clock().instant().minus(timing.scheduling());
      return pod.condition("PodScheduled")
          .filter(verdict -> verdict.reason().equals("Unschedulable"))
          .filter(verdict -> verdict.since().orElse(pod.created()).isBefore(longAgo))
          .map(verdict -> "The scheduler keeps it off %s: %s".formatted(host, cause(verdict)));
    } else if (!standIn.isOn(host)) {
      return Optional.of(
          "The new pod was put on %s, not on %s.".formatted(pod.spec().node().orElseThrow(), host));
    } else if (!pod.active() || pod.crashes()) {
      String said = standIn.json().at("/status/message").asText();
      return Optional.of("The new pod failed on %s. %s".formatted(host, said).strip());
    }
    return Optional.empty();
  }

  /** The last digits, in the alphabet, of the key's hash plus the offset. */
  private static String letters(String key, int offset, int count) {
    long rest =
        (UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).getMostSignificantBits() >>> 2) + offset;
    StringBuilder letters = new StringBuilder();
    for (; letters.length() < count; rest /= ALPHABET.length()) {
      letters.append(ALPHABET.charAt((int) (rest % ALPHABET.length())));
    }
    return letters.toString();
  }

  /** The first sentence. The rest is about preemption. */
  private static String cause(LivePod.Condition verdict) {
    return verdict.message().replaceFirst("(?s)\\.( .*)?$", "") + ".";
  }
}
