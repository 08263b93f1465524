package dev.trimtab.connectors.kubernetes.pods;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.scheduling.Selector;
import dev.trimtab.connectors.calls.SideBySide;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.kubernetes.Ref;
import dev.trimtab.connectors.kubernetes.ResourceQuota;
import dev.trimtab.connectors.kubernetes.Scheduling;
import dev.trimtab.connectors.kubernetes.Workload;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * All that bears on where pods may run, from one paged list of each kind.
 *
 * @param tenants the pods that take room, by namespace and name
 */
record Snapshot(
    List<Machine> machines,
    List<Tenant> tenants,
    Map<String, Namespace> namespaces,
    Map<Ref, Workload> workloads,
    List<Budget> budgets,
    List<ResourceQuota> quotas,
    Storage storage,
    Admission admission) {
  static final List<WorkloadKind> KINDS =
      List.of(WorkloadKind.DEPLOYMENT, WorkloadKind.STATEFUL_SET);
  static final ApiResource BUDGETS = ApiResource.of("policy", "v1", "poddisruptionbudgets");
  static final ApiResource CLAIMS = ApiResource.of("", "v1", "persistentvolumeclaims");
  static final ApiResource VOLUMES = ApiResource.of("", "v1", "persistentvolumes");
  static final ApiResource CLASSES = ApiResource.of("storage.k8s.io", "v1", "storageclasses");
  static final ApiResource CSI_NODES = ApiResource.of("storage.k8s.io", "v1", "csinodes");
  static final ApiResource RUNTIMES = ApiResource.of("node.k8s.io", "v1", "runtimeclasses");
  static final List<ApiResource> LISTED =
      List.of(
          ApiResource.NODES,
          ApiResource.PODS,
          ApiResource.NAMESPACES,
          ApiResource.DEPLOYMENTS,
          ApiResource.STATEFUL_SETS,
          ApiResource.LIMIT_RANGES,
          ApiResource.QUOTAS,
          BUDGETS,
          CLAIMS,
          VOLUMES,
          CLASSES,
          CSI_NODES,
          RUNTIMES);

  /** Starts a list of the whole cluster. */
  interface Lister {
    <T> Supplier<List<T>> list(ApiResource resource, Function<JsonNode, T> reader);

    static Lister of(KubernetesApi api) {
      return new Lister() {
        @Override
        public <T> Supplier<List<T>> list(ApiResource resource, Function<JsonNode, T> reader) {
          return SideBySide.start(() -> api.list(resource, Query.ALL, reader));
        }
      };
    }
  }

  record Namespace(String name, Map<String, String> labels, Map<String, String> annotations) {
    static Namespace read(JsonNode object) {
      return new Namespace(Fields.name(object), Fields.labels(object), Fields.annotations(object));
    }
  }

  /** A budget whose controller has not yet seen it allows nothing. */
  record Budget(String namespace, String name, Selector selector, boolean allowsOne) {
    static Budget read(JsonNode budget) {
      return new Budget(
          Fields.namespace(budget),
          Fields.name(budget),
          Scheduling.selector(budget.at("/spec/selector")),
          Workload.isObserved(budget) && budget.at("/status/disruptionsAllowed").asInt() > 0);
    }
  }

  static Snapshot read(Lister api) {
    Map<Needs, Needs> alike = new HashMap<>();
    var pods = api.list(ApiResource.PODS, pod -> Tenant.ifTakingRoom(pod, alike));
    var nodes = api.list(ApiResource.NODES, Machine::read);
    var namespaces = api.list(ApiResource.NAMESPACES, Namespace::read);
    var workloads =
        KINDS.stream()
            .map(kind -> api.list(kind.resource(), object -> Workload.read(kind, object)))
            .toList();
    var budgets = api.list(BUDGETS, Budget::read);
    var quotas = api.list(ApiResource.QUOTAS, ResourceQuota::read);
    Supplier<Storage> storage = Storage.read(api);
    Supplier<Admission> admission = Admission.read(api);
    return new Snapshot(
        nodes.get().stream().sorted(Comparator.comparing(Machine::name)).toList(),
        pods.get().stream()
            .flatMap(Optional::stream)
            .sorted(Comparator.comparing(Tenant::namespace).thenComparing(Tenant::name))
            .toList(),
        namespaces.get().stream().collect(toMap(Namespace::name, each -> each)),
        workloads.stream()
            .flatMap(list -> list.get().stream())
            .collect(toMap(Workload::ref, each -> each)),
        budgets.get(),
        quotas.get(),
        storage.get(),
        admission.get());
  }
}
