package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.Stage;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Moves a Deployment's pod, as the cluster stands at one moment. A stand-in starts on the new host
 * and serves beside the old pod. Then the ReplicaSet adopts it, has one pod too many, and stops the
 * one with the lowest deletion cost.
 */
final class Handover implements Relocation {
  private static final String REPLACES = "steering.trimtab.dev/replaces";
  private static final String COST = "controller.kubernetes.io/pod-deletion-cost";
  private static final String OWN_COST = "steering.trimtab.dev/own-deletion-cost";

  private final Namespace namespace;
  private final Timing timing;
  private final Move move;
  private final List<SeenPod> pods;
  private final List<JsonNode> replicaSets;
  private final Optional<SeenPod> standIn;
  private final Optional<SeenPod> old;

  Handover(Namespace namespace, Timing timing, Move move) {
    this.namespace = namespace;
    this.timing = timing;
    this.move = move;
    Optional<JsonNode> deployment = namespace.find(ApiResource.DEPLOYMENTS, move.workload().name());
    Optional<Map<String, String>> labels =
        deployment.map(found -> Fields.texts(found.at("/spec/selector/matchLabels")));
    pods = labels.map(namespace::pods).orElse(List.of());
    replicaSets =
        labels.stream()
            .flatMap(matching -> namespace.labelled(ApiResource.REPLICA_SETS, matching).stream())
            .filter(set -> isOwner(deployment.orElseThrow(), set))
            .toList();
    String tag = StandIns.tag(move.key());
    standIn =
        pods.stream().filter(pod -> tag.equals(pod.live().labels().get(StandIns.LABEL))).findAny();
    Optional<String> uid = standIn.flatMap(pod -> pod.annotation(REPLACES)).or(move::uid);
    old =
        pods.stream()
            .filter(pod -> pod.isOn(move.from()) && replicaSetOf(pod).isPresent())
            .filter(pod -> uid.map(pod.uid()::equals).orElse(pod.live().active()))
            .max(
                Comparator.comparing((SeenPod pod) -> pod.live().created())
                    .thenComparing(SeenPod::name));
  }

  @Override
  public Step next() {
    if (standIn.filter(this::isAdopted).isPresent()) {
      return afterAdoption();
    }
    Optional<String> obstacle = obstacle();
    Optional<SeenPod> arriving = standIn.filter(pod -> !pod.isStopping());
    if (arriving.isEmpty() && old.filter(pod -> pod.isLeavingFor(move)).isEmpty()) {
      return obstacle
          .map(Step::refused)
          .orElseGet(() -> Step.first(() -> begin(old.orElseThrow())));
    }
    return obstacle
        .or(() -> arriving.flatMap(pod -> StandIns.whyHopeless(pod, move.to(), timing)))
        .map(reason -> Step.ending(this::abandon, new Stage.Refused(reason)))
        .or(() -> arriving.map(pod -> beforeAdoption(pod, old.orElseThrow())))
        .orElseGet(
            () ->
                Step.due(
                    "The new pod has gone, and is made again.", 1, () -> begin(old.orElseThrow())));
  }

  @Override
  public void abandon() {
    standIn
        .filter(pod -> !isAdopted(pod))
        .ifPresent(pod -> namespace.delete(ApiResource.PODS, pod.json()));
    // While the ReplicaSet has a pod too many, the cost still has its work to do.
    old.filter(
            pod ->
                pod.annotation(OWN_COST).isPresent()
                    ? surplusBeside(pod) <= 0
                    : pod.isLeavingFor(move))
        .ifPresent(this::restore);
  }

  private Optional<String> obstacle() {
    if (old.filter(pod -> pod.live().active()).isEmpty()) {
      return Optional.of("The pod is no longer on %s.".formatted(move.from()));
    }
    List<JsonNode> inUse = replicaSets.stream().filter(set -> wanted(set) > 0).toList();
    return inUse.equals(replicaSetOf(old.get()).stream().toList())
        ? Optional.empty()
        : Optional.of("Its Deployment is rolling out or scaling to nothing.");
  }

  private Stage begin(SeenPod leaving) {
    if (standIn.isPresent()) {
      return new Stage.Due("An earlier stand-in has yet to stop.", 0);
    }
    JsonNode replicaSet = replicaSetOf(leaving).orElseThrow();
    ObjectNode pod = StandIns.of(replicaSet, move.key(), 0);
    StandIns.withholdHash(pod);
    pod.withObject("/metadata/annotations").put(REPLACES, leaving.uid());
    Optional<String> refusal =
        Namespace.obstacleTo(
            () ->
                StandIns.send(
                    namespace,
                    replicaSet,
                    List.of(new StandIns.Destined(pod, move.to())),
                    () -> fuse(leaving)));
    if (refusal.isPresent()) {
      new Handover(namespace, timing, move).abandon();
      return new Stage.Refused(refusal.get());
    }
    namespace.markLeaving(leaving, move);
    return beingScheduled();
  }

  private Step beforeAdoption(SeenPod arriving, SeenPod leaving) {
    JsonNode replicaSet = replicaSetOf(leaving).orElseThrow();
    Duration minReady = Duration.ofSeconds(replicaSet.at("/spec/minReadySeconds").asLong());
    if (Fuse.runsShort(arriving, timing)) {
      return Step.due("The new pod needs more time.", 1, () -> renew(arriving, leaving));
    } else if (Gate.holds(arriving)) {
      // Time has passed since the look at its host's room, so it starts afresh.
      return Step.due("The new pod was left at its gate.", 1, () -> startAfresh(arriving, leaving));
    } else if (!arriving.isBound()) {
      return Step.at(beingScheduled());
    } else if (!arriving.isAvailable(minReady, timing.clock().instant())) {
      return Step.waiting("The new pod is starting on %s.".formatted(move.to()), 3);
    } else if (surplusBeside(leaving) != 0
        || !replicasBeside(leaving).allMatch(pod -> pod.live().ready() || pod.equals(leaving))) {
      // A ReplicaSet stops a pod that is not ready first, whatever the costs.
      return Step.waiting("Another replica is not ready, or their number is changing.", 4);
    }
    return Step.due(
        "The new pod is ready, and the old one goes once its disruption budget allows.",
        5,
        () -> handOver(arriving, leaving, replicaSet));
  }

  private Stage startAfresh(SeenPod gated, SeenPod leaving) {
    namespace.markLeaving(leaving, move);
    namespace.delete(ApiResource.PODS, gated.json());
    return again().stage();
  }

  private Stage renew(SeenPod arriving, SeenPod leaving) {
    namespace.edit(arriving, fuse(leaving)::hold);
    return again().stage();
  }

  /** Tied to the old pod, so that a rollout leaves no stand-in of the old version serving. */
  private Fuse fuse(SeenPod leaving) {
    return Fuse.light(namespace, timing, replicaSetOf(leaving).orElseThrow(), Optional.of(leaving));
  }

  private Stage handOver(SeenPod arriving, SeenPod leaving, JsonNode replicaSet) {
    if (namespace.mayEvict(leaving) && lowerCost(leaving)) {
      ObjectNode controller =
          StandIns.reference(ApiResource.REPLICA_SETS, "ReplicaSet", replicaSet)
              .put("controller", true);
      namespace.edit(
          arriving,
          meta -> {
            meta.putArray("ownerReferences").add(controller);
            meta.putObject("labels")
                .put(StandIns.HASH, Fields.labels(replicaSet).get(StandIns.HASH));
          });
    }
    return again().stage();
  }

  private Step afterAdoption() {
    if (old.isEmpty()) {
      return Step.at(new Stage.Done());
    }
    SeenPod leaving = old.get();
    if (!leaving.live().active() || surplusBeside(leaving) > 0) {
      return Step.waiting("The old pod is stopping on %s.".formatted(move.from()), 6);
    }
    Stage missed =
        new Stage.Missed(
            "The new pod runs on %s, but the Deployment changed just then and kept the old one on %s."
                .formatted(move.to(), move.from()));
    return leaving.annotation(OWN_COST).isPresent()
        ? Step.ending(this::abandon, missed)
        : Step.at(missed);
  }

  private boolean lowerCost(SeenPod pod) {
    String own = pod.annotation(OWN_COST).or(() -> pod.annotation(COST)).orElse("");
    return namespace.edit(
        pod,
        meta ->
            meta.putObject("annotations")
                .put(COST, Integer.toString(Integer.MIN_VALUE))
                .put(OWN_COST, own));
  }

  private void restore(SeenPod pod) {
    namespace.edit(
        pod,
        meta -> {
          ObjectNode notes =
              meta.putObject("annotations").putNull(SeenPod.LEAVING).putNull(OWN_COST);
          pod.annotation(OWN_COST).ifPresent(own -> notes.put(COST, own.isEmpty() ? null : own));
        });
  }

  private Step again() {
    return new Handover(namespace, timing, move).next();
  }

  private Stage beingScheduled() {
    return new Stage.Waiting("The scheduler has yet to put the new pod on " + move.to() + ".", 1);
  }

  private boolean isAdopted(SeenPod pod) {
    return pod.controller().isPresent();
  }

  private Optional<JsonNode> replicaSetOf(SeenPod pod) {
    return replicaSets.stream().filter(set -> isOwner(set, pod.json())).findAny();
  }

  /** The pod too. */
  private Stream<SeenPod> replicasBeside(SeenPod pod) {
    return pods.stream()
        .filter(other -> other.live().active() && other.controller().equals(pod.controller()));
  }

  private long surplusBeside(SeenPod pod) {
    return replicasBeside(pod).count() - wanted(replicaSetOf(pod).orElseThrow());
  }

  private static int wanted(JsonNode replicaSet) {
    return replicaSet.at("/spec/replicas").asInt();
  }

  private static boolean isOwner(JsonNode owner, JsonNode object) {
    String uid = owner.at("/metadata/uid").asText();
    return Fields.where(object.at("/metadata/ownerReferences"), "uid", uid).findAny().isPresent();
  }
}
