package dev.trimtab.connectors.kubernetes.pods;

import static dev.trimtab.connectors.kubernetes.Manifest.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.trimtab.algorithms.placement.search.Layout;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.WorkloadKind;
import dev.trimtab.connectors.manifests.Disclosure;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.manifests.NewWorkload;
import dev.trimtab.connectors.pods.Survey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The nodes and cases of scheduling.yaml, as objects for a cluster. */
final class Examples {
  /** Keeps other tests' pods off these nodes. */
  private static final String TAINT = "example.com/examples";

  private static final JsonNode FILE = load();

  interface Creator {
    void create(ApiResource resource, String namespace, ObjectNode object);
  }

  /** One case, in its own two namespaces. */
  record Example(String namespace, JsonNode given) {
    String name() {
      return given.path("name").asText();
    }

    List<String> fits() {
      return given.path("fits").valueStream().map(number -> "node" + number).toList();
    }

    List<String> namespaces() {
      return List.of(namespace, namespace + "-other");
    }

    void setUp(Creator cluster) {
      cluster.create(ApiResource.NAMESPACES, "", json("{metadata: {name: '%s'}}", namespace));
      cluster.create(
          ApiResource.NAMESPACES,
          "",
          json("{metadata: {name: '%1$s-other', labels: {team: '%1$s'}}}", namespace));
      for (JsonNode object : given.path("objects")) {
        boolean range = object.path("kind").asText().equals("LimitRange");
        cluster.create(
            range ? ApiResource.LIMIT_RANGES : Snapshot.RUNTIMES,
            range ? namespace : "",
            object.deepCopy());
      }
      given.path("volumes").forEachEntry((name, source) -> addVolume(cluster, name, source));
      int count = 0;
      for (JsonNode neighbour : given.path("neighbours")) {
        ObjectNode pod = pod("neighbour-" + count++, neighbour);
        pod.withObject("/spec").put("nodeName", "node" + neighbour.path("at"));
        cluster.create(ApiResource.PODS, namespaces().get(neighbour.has("other") ? 1 : 0), pod);
      }
    }

    /** Unvetted, since a manifest may have no host port. */
    NewWorkload workload() {
      ObjectNode object = json("{}");
      object.withObject("/spec").set("template", pod("", given));
      var nothing =
          new Disclosure(
              List.of(), List.of(), List.of(), "", List.of(), List.of(), List.of(), List.of());
      return new NewWorkload(WorkloadKind.DEPLOYMENT, namespace, "probe", 1, object, nothing);
    }

    /** It asks for a resource that only the node has. A selector would change its spread. */
    ObjectNode probe(String node) {
      ObjectNode pod = pod("probe-" + node, given);
      pod.withObject("/spec/containers/0/resources/limits").put("example.com/" + node, "1");
      return pod;
    }

    /** The nodes that the model admits its pod to. */
    List<String> admitted(Survey survey, Layout layout) {
      int pod = position(survey);
      List<String> hosts = survey.cluster().hosts().names();
      return nodeNames().stream()
          .filter(node -> !isPinned(survey))
          .filter(node -> layout.admits(pod, hosts.indexOf(node)))
          .toList();
    }

    boolean isPinned(Survey survey) {
      return survey.pods().get(position(survey)).whyPinned().isPresent();
    }

    private int position(Survey survey) {
      return survey.cluster().containers().names().indexOf(namespace + "/probe-new-1");
    }

    private void addVolume(Creator cluster, String name, JsonNode source) {
      String mode = given.path("accessMode").asText("ReadWriteOnce");
      ObjectNode volume =
          json(
              """
              {metadata: {name: '%1$s-%2$s'},
               spec: {accessModes: ['%3$s'], capacity: {storage: '1Gi'}}}\
              """,
              namespace, name, mode);
      volume.withObject("/spec").setAll((ObjectNode) source);
      cluster.create(Snapshot.VOLUMES, "", volume);
      cluster.create(
          Snapshot.CLAIMS,
          namespace,
          json(
              """
              {metadata: {name: '%2$s', annotations: {'pv.kubernetes.io/bind-completed': 'yes'}},
               spec: {accessModes: ['%3$s'], resources: {requests: {storage: '1Gi'}},
                      storageClassName: '', volumeName: '%1$s-%2$s'}}\
              """,
              namespace, name, mode));
    }
  }

  private Examples() {}

  static List<String> nodeNames() {
    return FILE.path("nodes").propertyStream().map(Map.Entry::getKey).toList();
  }

  /** The names of their namespaces begin with the prefix. */
  static List<Example> all(String prefix) {
    return of(prefix, FILE.path("cases"));
  }

  static List<Example> of(String prefix, Iterable<JsonNode> cases) {
    List<Example> all = new ArrayList<>();
    for (JsonNode given : cases) {
      String namespace = prefix + "-" + all.size();
      String text = given.toString().replace("$OTHER", "$NS-other").replace("$NS", namespace);
      all.add(new Example(namespace, json("%s", text)));
    }
    return all;
  }

  static Manifest manifest(List<Example> examples) {
    return new Manifest(examples.stream().map(Example::workload).toList());
  }

  static void addNodes(Creator cluster) {
    for (String name : nodeNames()) {
      JsonNode given = FILE.path("nodes").path(name);
      ObjectNode node =
          json(
              """
              {metadata: {name: '%1$s', labels: {node: '%1$s'}},
               spec: {taints: [{key: '%2$s', effect: 'NoSchedule'}]},
               status: {allocatable: {pods: '110', 'example.com/%1$s': '100'},
                        conditions: [{type: 'Ready', status: 'True'}]}}\
              """,
              name, TAINT);
      node.withObject("/metadata/labels").setAll((ObjectNode) given.path("labels"));
      node.withObject("/status/allocatable").setAll((ObjectNode) given.path("has"));
      given.path("taints").forEach(node.withArray("/spec/taints")::add);
      cluster.create(ApiResource.NODES, "", node);
      cluster.create(
          Snapshot.CSI_NODES,
          "",
          json(
              """
              {metadata: {name: '%1$s'},
               spec: {drivers: [{name: 'disk.example.com', nodeID: '%1$s',
                                 allocatable: {count: %2$s}}]}}\
              """,
              name, given.path("attaches")));
    }
  }

  private static ObjectNode pod(String name, JsonNode given) {
    ObjectNode pod =
        json(
            """
            {metadata: {name: '%s'},
             spec: {terminationGracePeriodSeconds: 0, containers: [{name: 'app', image: 'x'}]}}\
            """,
            name);
    ObjectNode spec = pod.withObject("/spec");
    given.path("labels").forEachEntry(pod.withObject("/metadata/labels")::set);
    given.path("spec").deepCopy().forEachEntry(spec::set);
    spec.withArray("/tolerations").add(json("{key: '%s', operator: 'Exists'}", TAINT));
    String terms = "/affinity/%s/requiredDuringSchedulingIgnoredDuringExecution";
    given.path("near").forEach(term -> spec.withArray(terms.formatted("podAffinity")).add(term));
    given
        .path("apart")
        .forEach(term -> spec.withArray(terms.formatted("podAntiAffinity")).add(term));
    for (JsonNode spread : given.path("spread")) {
      ObjectNode constraint =
          json(
              "{maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule',"
                  + " labelSelector: {matchLabels: {foo: 'bar'}}}");
      spread.forEachEntry(constraint::set);
      spec.withArray("/topologySpreadConstraints").add(constraint);
    }
    return pod;
  }

  private static JsonNode load() {
    try (var file = Examples.class.getResourceAsStream("scheduling.yaml")) {
      return new YAMLMapper().readTree(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
