package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An owner that Kubernetes deletes after a while, with whatever has no other owner by then. So what
 * Trimtab has begun goes away by itself if Trimtab dies. It is a Job with no work: it never has a
 * pod, is complete at once, and has a time to live.
 */
record Fuse(JsonNode reference, Instant halfGone) {
  private static final String RENEW_AT = "steering.trimtab.dev/renew-at";

  /**
   * @param replicaSet lends its template, which the cluster's policies will most likely pass
   * @param tiedTo a pod that takes the fuse with it if it goes sooner
   */
  static Fuse light(
      Namespace namespace, Timing timing, JsonNode replicaSet, Optional<SeenPod> tiedTo) {
    ObjectNode job = Fields.JSON.createObjectNode();
    ObjectNode metadata = job.putObject("metadata").put("generateName", "trimtab-fuse-");
    metadata.putObject("labels").put("app.kubernetes.io/managed-by", "trimtab");
    tiedTo
        .map(pod -> StandIns.reference(ApiResource.PODS, "Pod", pod.json()))
        .ifPresent(owner -> metadata.putArray("ownerReferences").add(owner));
    job.putObject("spec")
        .put("completions", 0)
        .put("parallelism", 0)
        .put("ttlSecondsAfterFinished", timing.fuse().toSeconds())
        .set("template", replicaSet.at("/spec/template").deepCopy());
    job.withObject("/spec/template/spec").put("restartPolicy", "Never");
    Instant halfGone = timing.clock().instant().plus(timing.fuse().dividedBy(2));
    JsonNode lit = namespace.api().create(ApiResource.JOBS, namespace.name(), job);
    return new Fuse(StandIns.reference(ApiResource.JOBS, "Job", lit), halfGone);
  }

  static boolean runsShort(SeenPod pod, Timing timing) {
    Instant now = timing.clock().instant();
    return pod.annotation(RENEW_AT).map(Instant::parse).filter(now::isAfter).isPresent();
  }

  /** The fuses among these objects' owners, each as much as it takes to delete it. */
  static List<JsonNode> of(Namespace namespace, Stream<JsonNode> objects) {
    return objects
        .flatMap(object -> Fields.where(object.at("/metadata/ownerReferences"), "kind", "Job"))
        .distinct()
        .<JsonNode>map(
            owner -> {
              ObjectNode job = Fields.JSON.createObjectNode();
              job.putObject("metadata")
                  .put("namespace", namespace.name())
                  .put("name", owner.path("name").asText())
                  .put("uid", owner.path("uid").asText());
              return job;
            })
        .toList();
  }

  /** Makes it the only owner in this metadata, or in this patch of it. */
  void hold(ObjectNode metadata) {
    metadata.putArray("ownerReferences").add(reference);
    metadata.withObject("/annotations").put(RENEW_AT, halfGone.toString());
  }

  ObjectNode holding(ObjectNode object) {
    hold(object.withObject("/metadata"));
    return object;
  }
}
