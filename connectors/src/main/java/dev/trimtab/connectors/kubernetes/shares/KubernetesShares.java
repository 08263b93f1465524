package dev.trimtab.connectors.kubernetes.shares;

import static dev.trimtab.connectors.kubernetes.ApiResource.LIMIT_RANGES;
import static dev.trimtab.connectors.kubernetes.ApiResource.NAMESPACES;
import static dev.trimtab.connectors.kubernetes.ApiResource.NODES;
import static dev.trimtab.connectors.kubernetes.ApiResource.QUOTAS;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.kubernetes.ApiRefusalException;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Footprint;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.KubernetesApi.Patch;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.shares.Allotment;
import dev.trimtab.connectors.shares.ShareCluster;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Shares as labelled namespaces, each with a LimitRange and a ResourceQuota. */
public record KubernetesShares(KubernetesApi api) implements ShareCluster {
  private static final int ALREADY_EXISTS = 409;

  @Override
  public Resources capacity() {
    return api.list(NODES, Query.ALL, KubernetesShares::openRoom).stream()
        .reduce(Footprint.NONE, Footprint::plus)
        .cpuAndMemory();
  }

  @Override
  public List<Allotment> list() {
    Map<String, JsonNode> quotas =
        api
            .list(QUOTAS, Query.ALL.withFields("metadata.name=" + ShareObjects.NAME), one -> one)
            .stream()
            .collect(toMap(Fields::namespace, quota -> quota));
    return api
        .list(
            NAMESPACES,
            Query.ALL.withLabels(ShareObjects.PROJECT),
            one -> read(one, Optional.ofNullable(quotas.get(Fields.name(one)))))
        .stream()
        .sorted(Comparator.comparing(Allotment::namespace))
        .toList();
  }

  @Override
  public Optional<Allotment> find(String namespace) {
    return api.get(NAMESPACES, "", namespace)
        .map(found -> read(found, api.get(QUOTAS, namespace, ShareObjects.NAME)));
  }

  /** The quota comes last, so a share that has one is whole. */
  @Override
  public boolean allot(String namespace, String project, Resources quota) {
    if (!create(NAMESPACES, "", ShareObjects.namespace(namespace, project))
        && find(namespace).filter(found -> found.belongsTo(project)).isEmpty()) {
      return false;
    }
    create(LIMIT_RANGES, namespace, ShareObjects.limitRange());
    if (!create(QUOTAS, namespace, ShareObjects.quota(quota))) {
      api.patch(QUOTAS, namespace, ShareObjects.NAME, Patch.MERGE, ShareObjects.quotaPatch(quota));
    }
    return true;
  }

  /** Returns false if there is one of its name. */
  private boolean create(ApiResource resource, String namespace, JsonNode object) {
    try {
      api.create(resource, namespace, object);
      return true;
    } catch (ApiRefusalException refusal) {
      if (refusal.code() == ALREADY_EXISTS) {
        return false;
      }
      throw refusal;
    }
  }

  /** Admission goes by the quota's status, which a controller copies from its spec. */
  private static Allotment read(JsonNode namespace, Optional<JsonNode> quota) {
    return new Allotment(
        Fields.name(namespace),
        Optional.ofNullable(Fields.labels(namespace).get(ShareObjects.PROJECT)),
        quota.map(one -> requests(one.at("/spec/hard"))),
        quota
            .filter(
                one ->
                    Footprint.of(one.at("/spec/hard")).equals(Footprint.of(one.at("/status/hard"))))
            .isPresent(),
        quota.map(one -> requests(one.at("/status/used"))).orElse(Resources.NONE));
  }

  private static Resources requests(JsonNode amounts) {
    Footprint all = Footprint.of(amounts);
    return new Resources(all.get("requests.cpu"), all.get("requests.memory"));
  }

  private static Footprint openRoom(JsonNode node) {
    boolean closed =
        node.at("/spec/unschedulable").asBoolean()
            || node.at("/spec/taints")
                .valueStream()
                .anyMatch(taint -> !taint.path("effect").asText().equals("PreferNoSchedule"));
    return closed ? Footprint.NONE : Footprint.of(node.at("/status/allocatable"));
  }
}
