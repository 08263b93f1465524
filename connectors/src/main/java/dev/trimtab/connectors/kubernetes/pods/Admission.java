package dev.trimtab.connectors.kubernetes.pods;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import dev.trimtab.connectors.manifests.NewWorkload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Foresees the pods that a new workload will have, once its controller has made them and the API
 * server has filled them in.
 *
 * @param ranges the LimitRanges, by namespace
 * @param runtimes the RuntimeClasses, by name
 */
record Admission(Map<String, List<JsonNode>> ranges, Map<String, JsonNode> runtimes) {
  /** Stands for the hash of a template, which no running pod has. */
  private static final String REVISION = "new";

  /**
   * @param claims those that will be made for it, by name
   */
  record Arrival(Tenant tenant, Map<String, JsonNode> claims) {}

  static Supplier<Admission> read(Snapshot.Lister api) {
    var ranges = api.list(ApiResource.LIMIT_RANGES, range -> range);
    var runtimes = api.list(Snapshot.RUNTIMES, runtime -> runtime);
    return () ->
        new Admission(
            ranges.get().stream().collect(groupingBy(Fields::namespace)),
            runtimes.get().stream().collect(toMap(Fields::name, runtime -> runtime)));
  }

  List<Arrival> arrivals(NewWorkload workload) {
    JsonNode object = workload.object();
    ObjectNode pod = object.withObject(workload.kind().templatePath());
    ObjectNode spec = pod.withObject("/spec");
    fillInSizes(spec, workload.namespace());
    Optional<String> obstacle = fillInRuntime(spec);
    ObjectNode metadata = pod.withObject("/metadata").put("namespace", workload.namespace());
    metadata
        .putArray("ownerReferences")
        .addObject()
        .put("kind", workload.kind().kind())
        .put("name", workload.name());
    List<JsonNode> volumes = spec.path("volumes").valueStream().toList();
    Map<Needs, Needs> alike = new HashMap<>();
    List<Arrival> arrivals = new ArrayList<>();
    for (int replica = 0; replica < workload.replicas(); replica++) {
      name(metadata, workload, object.at("/spec/ordinals/start").asLong() + replica);
      Map<String, JsonNode> claims =
          mountClaims(pod, volumes, object.at("/spec/volumeClaimTemplates"));
      arrivals.add(new Arrival(Tenant.of(pod, Optional.empty(), obstacle, alike), claims));
    }
    return arrivals;
  }

  private static void name(ObjectNode metadata, NewWorkload workload, long ordinal) {
    ObjectNode labels = metadata.withObject("/labels");
    if (workload.kind() == WorkloadKind.DEPLOYMENT) {
      metadata.put("name", workload.name() + "-" + REVISION + "-" + (ordinal + 1));
      labels.put("pod-template-hash", workload.name() + "-" + REVISION);
    } else {
      metadata.put("name", workload.name() + "-" + ordinal);
      labels
          .put("controller-revision-hash", workload.name() + "-" + REVISION)
          .put("statefulset.kubernetes.io/pod-name", workload.name() + "-" + ordinal)
          .put("apps.kubernetes.io/pod-index", Long.toString(ordinal));
    }
  }

  private static Map<String, JsonNode> mountClaims(
      ObjectNode pod, List<JsonNode> volumes, JsonNode templates) {
    Map<String, JsonNode> claims = new HashMap<>();
    ArrayNode mounted = pod.withObject("/spec").putArray("volumes").addAll(volumes);
    for (JsonNode template : templates) {
      String claim = Fields.name(template) + "-" + Fields.name(pod);
      mounted.addObject().putObject("persistentVolumeClaim").put("claimName", claim);
      claims.put(claim, template);
    }
    for (JsonNode volume : volumes) {
      if (volume.has("ephemeral")) {
        claims.put(
            Fields.name(pod) + "-" + volume.path("name").asText(),
            volume.at("/ephemeral/volumeClaimTemplate"));
      }
    }
    return claims;
  }

  /** A container's own limit comes before a LimitRange's default as its request. */
  private void fillInSizes(ObjectNode spec, String namespace) {
    List<JsonNode> defaults =
        ranges.getOrDefault(namespace, List.of()).stream()
            .flatMap(range -> Fields.where(range.at("/spec/limits"), "type", "Container"))
            .toList();
    for (String list : List.of("initContainers", "containers")) {
      for (JsonNode container : spec.path(list)) {
        ObjectNode requests = container.withObject("/resources/requests");
        ObjectNode limits = container.withObject("/resources/limits");
        limits.forEachEntry(requests::putIfAbsent);
        for (JsonNode range : defaults) {
          range.path("default").forEachEntry(limits::putIfAbsent);
          range.path("defaultRequest").forEachEntry(requests::putIfAbsent);
        }
      }
    }
  }

  private Optional<String> fillInRuntime(ObjectNode spec) {
    String name = spec.path("runtimeClassName").asText();
    JsonNode runtime = runtimes.get(name);
    if (runtime == null) {
      return name.isEmpty() ? Optional.empty() : Optional.of("Its RuntimeClass does not exist.");
    }
    spec.set("overhead", runtime.at("/overhead/podFixed"));
    runtime.at("/scheduling/nodeSelector").forEachEntry(spec.withObject("/nodeSelector")::set);
    runtime.at("/scheduling/tolerations").forEach(spec.withArray("/tolerations")::add);
    return Optional.empty();
  }
}
