package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.pods.Move;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A pod as the API server gave it. */
record SeenPod(JsonNode json, LivePod live) {
  /** Tells a move that is held up, or was cut short, from one that never began. */
  static final String LEAVING = "steering.trimtab.dev/leaving";

  static SeenPod read(JsonNode pod) {
    return new SeenPod(pod, LivePod.read(pod));
  }

  String name() {
    return live.name();
  }

  String uid() {
    return live.uid();
  }

  boolean isOn(String host) {
    return live.spec().node().filter(host::equals).isPresent();
  }

  boolean isBound() {
    return live.spec().node().isPresent();
  }

  boolean isStopping() {
    return json.path("metadata").hasNonNull("deletionTimestamp");
  }

  /** The scheduler counts one that is still stopping, too. */
  boolean takesRoom() {
    return !json.at("/status/phase").asText().matches("Succeeded|Failed");
  }

  /** The UID of its controller. */
  Optional<String> controller() {
    return controllerOf(json);
  }

  static Optional<String> controllerOf(JsonNode object) {
    return Fields.where(object.at("/metadata/ownerReferences"), "controller", "true")
        .map(owner -> owner.path("uid").asText())
        .findFirst();
  }

  Optional<String> annotation(String key) {
    return Optional.ofNullable(json.at("/metadata/annotations").path(key).textValue());
  }

  boolean isLeavingFor(Move move) {
    return annotation(LEAVING).filter(StandIns.tag(move.key())::equals).isPresent();
  }

  /** Ready for as long as its workload asks. */
  boolean isAvailable(Duration minReady, Instant now) {
    return live.ready()
        && (minReady.isZero()
            || live.readyChanged().filter(since -> since.plus(minReady).isBefore(now)).isPresent());
  }
}
