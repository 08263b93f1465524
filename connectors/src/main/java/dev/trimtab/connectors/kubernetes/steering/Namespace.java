package dev.trimtab.connectors.kubernetes.steering;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiRefusalException;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Evictions;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesApi.Patch;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.pods.Move;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The calls that steering makes in one namespace. Each write may be repeated. */
record Namespace(KubernetesApi api, String name) {
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final int TOO_MANY = 429;

  /** Such as for a quota, a policy or a missing right: asking again would not help. */
  static Optional<String> refusalOf(Runnable write) {
    return obstacleTo(
        () -> {
          write.run();
          return Optional.empty();
        });
  }

  /** The same, for writes that may find an obstacle of their own. */
  static Optional<String> obstacleTo(Supplier<Optional<String>> writes) {
    try {
      return writes.get();
    } catch (ApiRefusalException e) {
      if (Set.of(400, 403, NOT_FOUND, CONFLICT, 422).contains(e.code())) {
        return Optional.of(String.valueOf(e.getMessage()));
      }
      throw e;
    }
  }

  /** By a list, which spares the right to get. */
  Optional<JsonNode> find(ApiResource resource, String object) {
    Query named = Query.in(name).withFields("metadata.name=" + object);
    return api.list(resource, named, Function.identity()).stream().findFirst();
  }

  List<JsonNode> labelled(ApiResource resource, Map<String, String> labels) {
    String selector =
        labels.entrySet().stream()
            .map(label -> label.getKey() + "=" + label.getValue())
            .collect(joining(","));
    return api.list(resource, Query.in(name).withLabels(selector), Function.identity());
  }

  List<SeenPod> pods(Map<String, String> labels) {
    return labelled(ApiResource.PODS, labels).stream().map(SeenPod::read).toList();
  }

  List<SeenPod> podsOn(String host) {
    return api.list(
        ApiResource.PODS, Query.in(name).withFields("spec.nodeName=" + host), SeenPod::read);
  }

  /** A name that is taken is no failure: an earlier try, or another Trimtab node, got there. */
  void create(ApiResource resource, JsonNode object) {
    unless(Set.of(CONFLICT), () -> api.create(resource, name, object));
  }

  void delete(ApiResource resource, JsonNode object) {
    unless(Set.of(NOT_FOUND, CONFLICT), () -> api.delete(resource, object));
  }

  /** Merges into its metadata. False if the pod has changed or gone since it was read. */
  boolean edit(SeenPod pod, Consumer<ObjectNode> metadata) {
    ObjectNode patch = Fields.JSON.createObjectNode();
    metadata.accept(patch.putObject("metadata").put("resourceVersion", pod.live().version()));
    return unless(
        Set.of(NOT_FOUND, CONFLICT),
        () -> api.patch(ApiResource.PODS, name, pod.name(), Patch.MERGE, patch));
  }

  void patchIfThere(ApiResource resource, String object, JsonNode patch) {
    unless(Set.of(NOT_FOUND), () -> api.patch(resource, name, object, Patch.STRATEGIC, patch));
  }

  /** False if the pod has changed or gone since it was read. */
  boolean markLeaving(SeenPod pod, Move move) {
    String tag = StandIns.tag(move.key());
    return pod.isLeavingFor(move)
        || edit(pod, meta -> meta.putObject("annotations").put(SeenPod.LEAVING, tag));
  }

  /** False while a disruption budget forbids it, or if the pod has gone. */
  boolean evict(SeenPod pod) {
    return unless(
        Set.of(TOO_MANY, NOT_FOUND, CONFLICT),
        () -> api.create(ApiResource.EVICTIONS, name, Evictions.of(pod.live())));
  }

  /** What {@link #evict} would answer. */
  boolean mayEvict(SeenPod pod) {
    return unless(
        Set.of(TOO_MANY, NOT_FOUND, CONFLICT),
        () -> api.dryRunCreate(ApiResource.EVICTIONS, name, Evictions.of(pod.live())));
  }

  private static boolean unless(Set<Integer> expected, Runnable write) {
    try {
      write.run();
      return true;
    } catch (ApiRefusalException e) {
      if (expected.contains(e.code())) {
        return false;
      }
      throw e;
    }
  }
}
