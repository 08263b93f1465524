package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Stage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Evicts a pod that cannot run beside its replacement, such as a StatefulSet's. The scheduler picks
 * the new host, so this is done only to empty a cordoned one.
 */
final class Departure implements Relocation {
  private final Namespace namespace;
  private final Move move;
  private final Optional<Replicas> replicas;
  private final Optional<SeenPod> old;

  /**
   * @param replicas of the move's workload
   */
  Departure(Namespace namespace, Move move, Supplier<Optional<Replicas>> replicas) {
    this.namespace = namespace;
    this.move = move;
    this.old =
        namespace.podsOn(move.from()).stream()
            .filter(pod -> move.uid().filter(pod.uid()::equals).isPresent())
            .findAny();
    // Second, so that a pod that has gone is not counted as ready.
    this.replicas = replicas.get();
  }

  @Override
  public Step next() {
    if (move.uid().isEmpty()) {
      return Step.refused("Its pods cannot be steered, so an evicted one cannot be brought back.");
    } else if (replicas.isEmpty()) {
      return Step.refused("Its workload is gone.");
    } else if (old.isEmpty()) {
      return replicas.get().ready() >= replicas.get().wanted()
          ? Step.at(new Stage.Done())
          : Step.waiting("The evicted pod's replacement is not ready yet.", 3);
    }
    SeenPod pod = old.get();
    if (!pod.live().active()) {
      return Step.waiting("The pod is stopping on %s.".formatted(move.from()), 2);
    }
    return pod.isLeavingFor(move)
        ? new Step(heldUp(), () -> evict(pod))
        : Step.first(() -> evict(pod));
  }

  @Override
  public void abandon() {
    old.filter(pod -> pod.isLeavingFor(move))
        .ifPresent(
            pod ->
                namespace.edit(
                    pod, meta -> meta.putObject("annotations").putNull(SeenPod.LEAVING)));
  }

  private Stage evict(SeenPod pod) {
    Optional<String> obstacle = obstacle(pod);
    if (obstacle.isPresent()) {
      abandon();
      return new Stage.Refused(obstacle.get());
    }
    Replicas all = replicas.orElseThrow();
    boolean othersServe = all.ready() + (pod.live().ready() ? 0 : 1) >= all.wanted();
    return namespace.markLeaving(pod, move) && othersServe && namespace.evict(pod)
        ? new Stage.Waiting("The pod is stopping on %s.".formatted(move.from()), 2)
        : heldUp();
  }

  private Optional<String> obstacle(SeenPod pod) {
    boolean cordoned =
        new Namespace(namespace.api(), "")
            .find(ApiResource.NODES, move.from())
            .filter(node -> node.at("/spec/unschedulable").asBoolean())
            .isPresent();
    if (pod.controller().isEmpty()) {
      return Optional.of("Nothing would replace the pod.");
    } else if (!cordoned
        || pod.json().at("/spec/tolerations").valueStream().anyMatch(Departure::defiesCordon)) {
      return Optional.of(
          "Its replacement cannot be steered, and no cordon keeps it off %s."
              .formatted(move.from()));
    }
    return Room.lack(namespace.api(), move.to(), List.of(pod.json()));
  }

  private static boolean defiesCordon(JsonNode toleration) {
    return Set.of("", "node.kubernetes.io/unschedulable").contains(toleration.path("key").asText())
        && Set.of("", "NoSchedule").contains(toleration.path("effect").asText());
  }

  private static Stage heldUp() {
    return new Stage.Due(
        "The pod goes once the other replicas and its disruption budget allow.", 1);
  }
}
