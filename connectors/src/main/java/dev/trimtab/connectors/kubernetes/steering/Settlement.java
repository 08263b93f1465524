package dev.trimtab.connectors.kubernetes.steering;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds a new Deployment from the bottom up: its pods on their hosts, then a ReplicaSet that
 * adopts them, then the Deployment, which adopts that. Until the last, all of it hangs on a fuse.
 */
final class Settlement {
  private static final String REPLICA = "steering.trimtab.dev/replica";

  private final Namespace namespace;
  private final Timing timing;
  private final Workload workload;
  private final String mark;
  private final String key;
  private final String tag;
  private final List<SeenPod> pods;
  private final Optional<JsonNode> replicaSet;

  Settlement(Namespace namespace, Timing timing, Workload workload, String mark) {
    this.namespace = namespace;
    this.timing = timing;
    this.workload = workload;
    this.mark = mark;
    this.key = mark + "/" + workload.path();
    this.tag = StandIns.tag(key);
    this.pods = namespace.pods(Map.of(StandIns.LABEL, tag));
    this.replicaSet = namespace.find(ApiResource.REPLICA_SETS, workload.name() + "-" + hash());
  }

  /** The next step, while the Deployment does not exist. */
  Step next(JsonNode deployment, List<String> hosts) {
    if (replicaSet.isPresent()) {
      // A controller that has not seen the ReplicaSet yet would give the Deployment another.
      return replicaSet.get().at("/status/observedGeneration").asInt() == 0
          ? Step.waiting("Its ReplicaSet is adopting the pods.", 3)
          : Step.due(
              "Its pods have their nodes.",
              3,
              () -> attempt(() -> namespace.create(ApiResource.DEPLOYMENTS, deployment)));
    } else if (pods.stream().allMatch(SeenPod::isStopping)) {
      return Step.first(() -> sendPods(deployment, hosts));
    }
    Optional<String> hopeless =
        pods.stream()
            .filter(pod -> !pod.isStopping())
            .flatMap(pod -> StandIns.whyHopeless(pod, hosts.get(replica(pod)), timing).stream())
            .findFirst();
    if (hopeless.isPresent()) {
      return Step.ending(this::clear, new Stage.Refused(hopeless.get()));
    } else if (pods.stream().anyMatch(Gate::holds)) {
      return Step.due("A pod was left at its gate.", 1, this::dropGated);
    } else if (!pods.stream().allMatch(pod -> pod.isBound() && !pod.isStopping())) {
      return Step.at(beingScheduled());
    } else if (pods.size() < hosts.size()) {
      return Step.due(
          "Some of its pods are not created yet.", 1, () -> sendPods(deployment, hosts));
    }
    return Step.due("Its pods have their nodes.", 2, () -> attempt(() -> gather(deployment)));
  }

  /**
   * What is left to do once the Deployment exists. A fuse that stayed an owner would keep the pods
   * running after their Deployment was deleted.
   */
  Optional<Step> tidyUp() {
    Stage adopting = new Stage.Waiting("The Deployment is adopting its pods.", 4);
    List<JsonNode> fuses =
        Fuse.of(namespace, Stream.concat(replicaSet.stream(), pods.stream().map(SeenPod::json)));
    if (fuses.isEmpty()) {
      return Optional.empty();
    } else if (replicaSet.filter(set -> SeenPod.controllerOf(set).isEmpty()).isPresent()) {
      return Optional.of(Step.at(adopting));
    }
    return Optional.of(
        Step.ending(
            () -> fuses.forEach(fuse -> namespace.delete(ApiResource.JOBS, fuse)), adopting));
  }

  /** Deletes what there is of it below the Deployment. */
  void clear() {
    replicaSet.ifPresent(set -> namespace.delete(ApiResource.REPLICA_SETS, set));
    pods.forEach(pod -> namespace.delete(ApiResource.PODS, pod.json()));
  }

  private Stage sendPods(JsonNode deployment, List<String> hosts) {
    return Namespace.obstacleTo(
            () -> {
              JsonNode parent = replicaSetFor(deployment);
              return StandIns.send(namespace, parent, nextPods(parent, hosts), () -> fuse(parent));
            })
        .map(this::giveUp)
        .orElseGet(Settlement::beingScheduled);
  }

  /** They are made again, after a new look at their hosts' room. */
  private Stage dropGated() {
    pods.stream()
        .filter(Gate::holds)
        .forEach(pod -> namespace.delete(ApiResource.PODS, pod.json()));
    return beingScheduled();
  }

  private List<StandIns.Destined> nextPods(JsonNode parent, List<String> hosts) {
    Set<Integer> present = pods.stream().map(Settlement::replica).collect(toSet());
    Map<String, Map<String, String>> labels = new HashMap<>();
    List<StandIns.Destined> next = new ArrayList<>();
    JsonNode spec = parent.at("/spec/template/spec");
    for (int i :
        Turns.next(spec, hosts, present, host -> labels.computeIfAbsent(host, this::labelsOf))) {
      ObjectNode pod = StandIns.of(parent, key, i);
      pod.withObject("/metadata/annotations").put(REPLICA, Integer.toString(i));
      next.add(new StandIns.Destined(pod, hosts.get(i)));
    }
    return next;
  }

  private Map<String, String> labelsOf(String host) {
    return namespace.api().get(ApiResource.NODES, "", host).map(Fields::labels).orElse(Map.of());
  }

  private void gather(JsonNode deployment) {
    ObjectNode parent = replicaSetFor(deployment);
    namespace.create(ApiResource.REPLICA_SETS, fuse(parent).holding(parent));
  }

  private Fuse fuse(JsonNode parent) {
    return Fuse.light(namespace, timing, parent, Optional.empty());
  }

  /** A Deployment takes a ReplicaSet as its own if their templates are equal after admission. */
  private ObjectNode replicaSetFor(JsonNode deployment) {
    JsonNode admitted =
        namespace.api().dryRunCreate(ApiResource.DEPLOYMENTS, namespace.name(), deployment);
    ObjectNode set = Fields.JSON.createObjectNode();
    set.set(
        "spec",
        admitted.withObject("/spec").retain("replicas", "minReadySeconds", "selector", "template"));
    set.withObject("/spec/selector/matchLabels").put(StandIns.HASH, hash());
    ObjectNode labels = set.withObject("/spec/template/metadata/labels").put(StandIns.HASH, hash());
    set.withObject("/metadata")
        .put("name", Fields.name(deployment) + "-" + hash())
        .set("labels", labels);
    return set;
  }

  private Stage attempt(Runnable write) {
    return Namespace.refusalOf(write)
        .map(this::giveUp)
        .orElseGet(() -> new Stage.Waiting("Its pods are being adopted.", 3));
  }

  private Stage giveUp(String reason) {
    new Settlement(namespace, timing, workload, mark).clear();
    return new Stage.Refused(reason);
  }

  private String hash() {
    return tag.substring(0, 10);
  }

  private static int replica(SeenPod pod) {
    return Integer.parseInt(pod.annotation(REPLICA).orElseThrow());
  }

  private static Stage beingScheduled() {
    return new Stage.Waiting("The scheduler has yet to put its pods on their nodes.", 1);
  }
}
