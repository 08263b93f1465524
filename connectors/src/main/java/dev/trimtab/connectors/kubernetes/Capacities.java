package dev.trimtab.connectors.kubernetes;

import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Capacity;
import dev.trimtab.algorithms.rightsizing.LimitRange;
import dev.trimtab.algorithms.rightsizing.Occupancy;
import dev.trimtab.algorithms.rightsizing.Occupancy.Resident;
import dev.trimtab.algorithms.rightsizing.Resource;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.algorithms.scheduling.Node;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads what LimitRanges, quotas and nodes allow. */
final class Capacities {
  private record Ranges(String namespace, List<LimitRange> entries) {}

  private Capacities() {}

  static Capacity read(Reach reach) {
    Supplier<List<Ranges>> ranges =
        reach.ifAllowed("LimitRanges", ApiResource.LIMIT_RANGES, Capacities::ranges);
    Supplier<List<ResourceQuota>> quotas = quotas(reach);
    List<Map.Entry<Node, Resources>> nodes =
        reach.nodes(
            node ->
                Map.entry(
                    Scheduling.node(node), Quantities.resources(node.at("/status/allocatable"))));
    return new Capacity(
            ranges.get().stream()
                .collect(
                    groupingBy(
                        Ranges::namespace, flatMapping(r -> r.entries().stream(), toList()))),
            quotas.get().stream()
                .collect(
                    groupingBy(
                        ResourceQuota::namespace, flatMapping(q -> q.lines().stream(), toList()))),
            nodes.stream()
                .filter(node -> !node.getValue().equals(Resources.NONE))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)))
        .alsoUnchecked(reach.unchecked());
  }

  /** Empty unless the pods of every namespace may be listed. */
  static Optional<Occupancy> occupancy(KubernetesApi api) {
    return Reach.unlessForbidden(() -> api.list(ApiResource.PODS, Query.ALL, Capacities::resident))
        .map(pods -> Occupancy.of(pods.stream().flatMap(Optional::stream).toList()));
  }

  private static Optional<Resident> resident(JsonNode object) {
    LivePod pod = LivePod.read(object);
    Resources requests = Footprint.requests(object).cpuAndMemory();
    return pod.spec()
        .node()
        .filter(node -> pod.active())
        .map(node -> new Resident(pod.workload().path(), node, requests));
  }

  static Supplier<List<ResourceQuota>> quotas(Reach reach) {
    return reach.ifAllowed("Quotas", ApiResource.QUOTAS, ResourceQuota::read);
  }

  private static Ranges ranges(JsonNode range) {
    JsonNode limits = range.at("/spec/limits");
    String name = Fields.name(range);
    return new Ranges(
        Fields.namespace(range),
        Stream.concat(
                Fields.where(limits, "type", "Container")
                    .map(entry -> entry(name, LimitRange.Scope.CONTAINER, entry)),
                Fields.where(limits, "type", "Pod")
                    .map(entry -> entry(name, LimitRange.Scope.POD, entry)))
            .toList());
  }

  private static LimitRange entry(String name, LimitRange.Scope scope, JsonNode entry) {
    Map<Resource, Double> ratios = new EnumMap<>(Resource.class);
    for (Resource resource : Resource.values()) {
      entry
          .path("maxLimitRequestRatio")
          .optional(Quantities.key(resource))
          .ifPresent(
              ratio -> ratios.put(resource, Quantities.amount(ratio.asText()).doubleValue()));
    }
    return new LimitRange(
        name,
        scope,
        Quantities.resources(entry.path("min")),
        Quantities.resources(entry.path("max")),
        ratios,
        new Size(
            Quantities.resources(entry.path("defaultRequest")),
            Quantities.resources(entry.path("default"))));
  }
}
