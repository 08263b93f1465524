package dev.trimtab.server;

import static dev.trimtab.algorithms.rightsizing.Resources.GIB;
import static dev.trimtab.connectors.kubernetes.Manifest.json;
import static dev.trimtab.connectors.kubernetes.RealKubernetes.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.kubernetes.ApiRefusalException;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.Manifest;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The real control plane, grown to 50 nodes after a shop's pods have filled the first twelve. Each
 * service has a disruption budget, and its pods take a moment to become ready.
 */
final class SkewedCluster implements AutoCloseable {
  static final int NODES = 50;
  static final String STATEFUL = "db";

  private static final int FILLED = 12;
  private static final int SERVICES = 45;
  private static final Size POD = new Size(new Resources(1500, 6 * GIB), Resources.NONE);
  private static final ApiResource BUDGETS = ApiResource.of("policy", "v1", "poddisruptionbudgets");
  private static final ApiResource BINDINGS = ApiResource.PODS.sub("binding");
  private static final String POLICIES = "admissionregistration.k8s.io";

  final RealKubernetes kubernetes = new RealKubernetes();
  final String shop = kubernetes.namespace("shop");
  final String gallery = kubernetes.namespace("gallery");

  /** By service, which is the label app. */
  final Map<String, Long> replicas = new TreeMap<>();

  private final KubernetesApi api = kubernetes.api();
  private final List<Runnable> cleanUp = new ArrayList<>();

  void build() {
    growTo(FILLED);
    List<Manifest> workloads = new ArrayList<>();
    IntStream.range(0, SERVICES)
        .forEach(i -> workloads.add(service(WorkloadKind.DEPLOYMENT, "service-" + i, 1 + i % 3)));
    workloads.add(service(WorkloadKind.STATEFUL_SET, STATEFUL, 3));
    kubernetes.run(shop, workloads.toArray(Manifest[]::new));
    replicas.forEach(this::budget);
    await(
        "the budgets",
        () ->
            all(BUDGETS, shop).stream()
                .allMatch(budget -> budget.at("/status/disruptionsAllowed").asInt() == 1));
    growTo(NODES);
  }

  List<JsonNode> all(ApiResource resource, String namespace) {
    return api.list(resource, Query.in(namespace), Function.identity());
  }

  /** From now on the shop's pods get a node only from {@link #bind}, as from another scheduler. */
  void shutOutTheScheduler() {
    policy(
        "validatingadmissionpolicies",
        """
        {matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: ['v1'],
           operations: ['CREATE'], resources: ['pods/binding']}]},
         validations: [{expression: 'has(object.metadata.generateName)', message: 'shut out'}]}
        """);
    policy(
        "validatingadmissionpolicybindings",
        ("{policyName: '%s', validationActions: ['Deny'], matchResources:"
                + " {namespaceSelector: {matchLabels: {'kubernetes.io/metadata.name': '%s'}}}}")
            .formatted(shop, shop));
    await("the policy", this::isSchedulerShutOut);
  }

  void bind(String pod, String node) {
    ObjectNode binding = binding(pod, node);
    binding.withObject("/metadata").put("generateName", "by-the-test");
    api.create(BINDINGS, shop, binding);
  }

  @Override
  public void close() {
    kubernetes.close();
    cleanUp.forEach(Runnable::run);
  }

  private boolean isSchedulerShutOut() {
    try {
      api.create(BINDINGS, shop, binding("no-such-pod", "node-0"));
      return false;
    } catch (ApiRefusalException e) {
      return String.valueOf(e.getMessage()).contains("shut out");
    }
  }

  private static ObjectNode binding(String pod, String node) {
    return json("{metadata: {name: '%s'}, target: {name: '%s'}}", pod, node);
  }

  private void policy(String plural, String spec) {
    create(
        ApiResource.of(POLICIES, "v1", plural),
        json("{metadata: {name: '%s'}, spec: %s}", shop, spec));
  }

  /** Every other one must stay spread over the zones, and the rest apart by node. */
  private Manifest service(WorkloadKind kind, String name, int count) {
    replicas.put(name, (long) count);
    String own = "labelSelector: {matchLabels: {app: '%s'}}".formatted(name);
    String spread =
        ("{topologySpreadConstraints: [{maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone',"
                + " whenUnsatisfiable: 'DoNotSchedule', %s}]}")
            .formatted(own);
    String apart =
        ("{affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution:"
                + " [{topologyKey: 'kubernetes.io/hostname', %s}]}}}")
            .formatted(own);
    return Manifest.of(kind, name)
        .replicas(count)
        .container("app", POD)
        .with("/spec/template/metadata/annotations", "{'trimtab.test/ready-after': '2'}")
        .with("/spec/template/spec", replicas.size() % 2 == 0 ? spread : apart);
  }

  private void budget(String service, long count) {
    api.create(
        BUDGETS,
        shop,
        json(
            "{metadata: {name: '%s'}, spec: {minAvailable: %d, selector: {matchLabels: {app:"
                + " '%s'}}}}",
            service, count - 1, service));
  }

  /** With copies of the first node. */
  private void growTo(int count) {
    List<JsonNode> nodes = all(ApiResource.NODES, "");
    for (int i = nodes.size(); i < count; i++) {
      ObjectNode node =
          json(
              "{metadata: {name: 'node-%d', labels: {'kubernetes.io/hostname': 'node-%d',"
                  + " 'kubernetes.io/os': 'linux', 'topology.kubernetes.io/zone': 'zone-%d'}}}",
              i, i, i % 3);
      create(ApiResource.NODES, node.set("status", nodes.get(0).path("status")));
    }
  }

  private void create(ApiResource resource, JsonNode object) {
    api.create(resource, "", object);
    cleanUp.add(() -> api.delete(resource, "", Fields.name(object)));
  }
}
