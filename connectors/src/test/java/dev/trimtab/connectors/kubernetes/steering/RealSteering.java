package dev.trimtab.connectors.kubernetes.steering;

import static dev.trimtab.connectors.kubernetes.Manifest.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.Manifest;
import dev.trimtab.connectors.kubernetes.Query;
import dev.trimtab.connectors.kubernetes.RealKubernetes;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Workload;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;

/** A namespace on the real API server, whose nodes are node-0 to node-2 with 16 cores each. */
abstract class RealSteering {
  static final Size SMALL = new Size(new Resources(10, Resources.MIB), Resources.NONE);

  final RealKubernetes cluster = new RealKubernetes();
  final KubernetesApi api = cluster.api();
  final String namespace = cluster.namespace("steer");
  final KubernetesPods pods = withFuse(Timing.USUAL.fuse());

  /** What it begins is gone three seconds later, unless someone comes back to it. */
  final KubernetesPods doomed = withFuse(Duration.ofSeconds(3));

  @AfterEach
  void cleanUp() {
    cluster.close();
  }

  static Manifest web(int replicas) {
    return Manifest.deployment("web").replicas(replicas).container("app", SMALL);
  }

  static Manifest db(int replicas) {
    return Manifest.of(WorkloadKind.STATEFUL_SET, "db").replicas(replicas).container("app", SMALL);
  }

  /** Either of two terms allows a node, and neither allows node-2. */
  static Manifest offNode2(Manifest workload) {
    String term =
        "{matchExpressions: [{key: 'kubernetes.io/hostname', operator: 'In', values: ['%s']}]}";
    return workload.with(
        "/spec/template/spec/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution",
        "{nodeSelectorTerms: [%s, %s]}"
            .formatted(term.formatted("node-0"), term.formatted("node-1")));
  }

  static Manifest spreadOverZones(Manifest web) {
    return web.with(
        "/spec/template/spec",
        """
        {topologySpreadConstraints: [{maxSkew: 1, topologyKey: 'topology.kubernetes.io/zone',
          whenUnsatisfiable: 'DoNotSchedule', labelSelector: {matchLabels: {app: 'web'}}}]}
        """);
  }

  /** Puts the pod back as it was created, as if Trimtab had died right then. */
  void backAtItsGate(JsonNode pod) {
    api.delete(ApiResource.PODS, pod);
    RealKubernetes.await(
        "the pod to go", () -> api.get(ApiResource.PODS, namespace, Fields.name(pod)).isEmpty());
    ObjectNode again = pod.deepCopy();
    again.remove("status");
    again.withObject("/metadata").retain("name", "labels", "annotations", "ownerReferences");
    again.withObject("/spec").remove("nodeName");
    api.create(ApiResource.PODS, namespace, Gate.closedOn(again));
  }

  Launch launch(Manifest manifest, String... hosts) {
    JsonNode object = manifest.with("/metadata", "{namespace: '" + namespace + "'}").toJson();
    Workload workload = new Workload(namespace, manifest.kind().kind(), Fields.name(object));
    return new Launch("mark", workload, object.toString(), List.of(hosts));
  }

  Workload running(Manifest manifest, String... hosts) {
    Launch launch = launch(manifest, hosts);
    assertThat(outcome(() -> pods.advance(launch))).isEqualTo(new Stage.Done());
    return launch.workload();
  }

  static Stage outcome(Supplier<Stage> advance) {
    return until(
        advance,
        stage ->
            stage instanceof Stage.Done
                || stage instanceof Stage.Missed
                || stage instanceof Stage.Refused);
  }

  static Stage until(Supplier<Stage> call, Predicate<Stage> reached) {
    AtomicReference<Stage> last = new AtomicReference<>(new Stage.Untouched());
    RealKubernetes.await("a stage", () -> reached.test(last.updateAndGet(before -> call.get())));
    return last.get();
  }

  List<JsonNode> all(ApiResource resource) {
    return api.list(resource, Query.in(namespace), Function.identity());
  }

  /** Of every pod that is not stopping, stand-ins too. Empty text for one that has no host. */
  List<String> hosts() {
    return all(ApiResource.PODS).stream()
        .map(SeenPod::read)
        .filter(pod -> !pod.isStopping())
        .map(pod -> pod.live().spec().node().orElse(""))
        .sorted()
        .toList();
  }

  JsonNode podOn(String host) {
    Namespace own = new Namespace(api, namespace);
    RealKubernetes.await("a pod on " + host, () -> !own.podsOn(host).isEmpty());
    return own.podsOn(host).get(0).json();
  }

  List<String> uids() {
    return all(ApiResource.PODS).stream()
        .map(pod -> pod.at("/metadata/uid"))
        .map(JsonNode::asText)
        .toList();
  }

  void patch(ApiResource resource, String name, String patch) {
    api.patch(resource, namespace, name, KubernetesApi.Patch.MERGE, json("%s", patch));
  }

  private KubernetesPods withFuse(Duration fuse) {
    return new KubernetesPods(api, new Timing(InstantSource.system(), fuse, Duration.ZERO));
  }
}
