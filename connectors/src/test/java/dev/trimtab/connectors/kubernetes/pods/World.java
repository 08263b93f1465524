package dev.trimtab.connectors.kubernetes.pods;

import static dev.trimtab.connectors.kubernetes.Manifest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.search.Layout;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A cluster's objects in memory. Workloads are in the namespace {@code shop}, and rolled out. */
final class World implements Snapshot.Lister, Examples.Creator {
  final Map<ApiResource, List<ObjectNode>> objects = new HashMap<>();

  /** Nodes n0, n1... of 4 cores and 8 GiB, in these zones. */
  static World ofZones(String... zones) {
    World world = new World();
    world.add(ApiResource.NAMESPACES, "{metadata: {name: 'shop'}}");
    for (int i = 0; i < zones.length; i++) {
      world.add(
          ApiResource.NODES,
          """
          {metadata: {name: 'n%1$d', labels: {'kubernetes.io/hostname': 'n%1$d',
                                              'topology.kubernetes.io/zone': '%2$s'}},
           status: {allocatable: {cpu: '4', memory: '8Gi', pods: '110'},
                    conditions: [{type: 'Ready', status: 'True'}]}}\
          """
              .formatted(i, zones[i]));
    }
    return world;
  }

  @Override
  public void create(ApiResource resource, String namespace, ObjectNode object) {
    object.withObject("/metadata").put("namespace", namespace);
    objects.computeIfAbsent(resource, any -> new ArrayList<>()).add(object);
  }

  @Override
  public <T> Supplier<List<T>> list(ApiResource resource, Function<JsonNode, T> reader) {
    return () -> objects.getOrDefault(resource, List.of()).stream().map(reader).toList();
  }

  void add(ApiResource resource, String text) {
    ObjectNode object = json("%s", text);
    create(resource, Fields.namespace(object), object);
  }

  ObjectNode get(ApiResource resource, String name) {
    return objects.getOrDefault(resource, List.of()).stream()
        .filter(object -> Fields.name(object).equals(name))
        .findAny()
        .orElseThrow();
  }

  /** Merges fields into an object. Lists are replaced. */
  World patch(ApiResource resource, String name, String fields) {
    merge(get(resource, name), json("%s", fields));
    return this;
  }

  /** A Deployment whose pods NAME-0, NAME-1... ask for one core, on these nodes. */
  World run(String name, String podSpec, int... nodes) {
    ObjectNode spec = json("{containers: [{name: 'app', resources: {requests: {cpu: '1'}}}]}");
    merge(spec, json("%s", podSpec));
    add(
        ApiResource.DEPLOYMENTS,
        """
        {metadata: {namespace: 'shop', name: '%1$s'},
         spec: {replicas: %2$d, selector: {matchLabels: {app: '%1$s'}}, template: {spec: %3$s},
                strategy: {rollingUpdate: {maxSurge: '25%%'}}},
         status: {replicas: %2$d, updatedReplicas: %2$d, readyReplicas: %2$d}}\
        """
            .formatted(name, nodes.length, spec));
    for (int i = 0; i < nodes.length; i++) {
      add(
          ApiResource.PODS,
          """
          {metadata: {namespace: 'shop', name: '%1$s-%2$d', uid: 'uid-%1$s-%2$d',
                      labels: {app: '%1$s', 'pod-template-hash': 'abc'},
                      ownerReferences: [{kind: 'ReplicaSet', name: '%1$s-abc', controller: true}]},
           spec: %3$s,
           status: {phase: 'Running', conditions: [{type: 'Ready', status: 'True'}]}}\
          """
              .formatted(name, i, spec.deepCopy().put("nodeName", "n" + nodes[i])));
    }
    return this;
  }

  Survey survey() {
    return survey(new Manifest(List.of()));
  }

  Survey survey(Manifest manifest) {
    return Mapping.of(Snapshot.read(this), manifest, KubernetesSettings.DEFAULT);
  }

  Pod pod(String name) {
    return survey().pods().stream().filter(pod -> pod.name().equals(name)).findAny().orElseThrow();
  }

  /** The nodes that a pod may go to, making before it breaks. */
  static List<String> destinations(Cluster cluster, String name) {
    int pod = cluster.containers().names().indexOf("shop/" + name);
    int from = cluster.containers().host()[pod];
    return IntStream.range(0, cluster.hosts().count())
        .filter(to -> to != from && Layout.of(cluster).admits(pod, to))
        .filter(to -> from == Containers.NOWHERE || isLawful(cluster, pod, to))
        .mapToObj(cluster.hosts().names()::get)
        .toList();
  }

  private static boolean isLawful(Cluster cluster, int pod, int to) {
    int[] host = cluster.containers().host().clone();
    host[pod] = to;
    return Checker.atOnce(cluster.with(unpinned(cluster.containers())), host).isEmpty();
  }

  private static Containers unpinned(Containers pods) {
    return new Containers(pods.names(), pods.service(), pods.demand(), pods.host(), new BitSet());
  }

  private static void merge(ObjectNode object, JsonNode fields) {
    fields.forEachEntry(
        (key, value) -> {
          if (value.isObject() && object.path(key) instanceof ObjectNode inner) {
            merge(inner, value);
          } else {
            object.set(key, value);
          }
        });
  }
}
