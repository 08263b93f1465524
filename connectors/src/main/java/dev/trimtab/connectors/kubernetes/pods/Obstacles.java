package dev.trimtab.connectors.kubernetes.pods;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Scheduling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a pod itself shows to be in the way, as a sentence. */
final class Obstacles {
  private static final int CRITICAL_PRIORITY = 2_000_000_000;
  private static final String AUTOSCALER = "cluster-autoscaler.kubernetes.io/";
  private static final String DESCHEDULER = "descheduler.alpha.kubernetes.io/";

  /** Each asks that the pod stay, unless it is "false". Karpenter's may be a duration. */
  private static final List<String> STAY =
      List.of(
          "trimtab.dev/pin",
          "karpenter.sh/do-not-disrupt",
          "karpenter.sh/do-not-evict",
          DESCHEDULER + "prefer-no-eviction");

  /** The fields of a volume that put no rule of their own on the node. */
  private static final Set<String> KNOWN_VOLUMES =
      Set.of(
          "name",
          "configMap",
          "secret",
          "downwardAPI",
          "projected",
          "image",
          "nfs",
          "csi",
          "emptyDir",
          "hostPath",
          "ephemeral",
          "persistentVolumeClaim");

  private Obstacles() {}

  /** Rules that the model cannot state. */
  static Optional<String> toPlanning(JsonNode pod) {
    JsonNode spec = pod.path("spec");
    String scheduler = spec.path("schedulerName").asText();
    if (!scheduler.isEmpty() && !scheduler.equals(Scheduling.DEFAULT_SCHEDULER)) {
      return Optional.of("Trimtab does not know the rules of its scheduler, " + scheduler + ".");
    } else if (!spec.path("resourceClaims").isEmpty()) {
      return Optional.of("It claims devices, and only the scheduler can tell where some are free.");
    }
    return spec.path("volumes")
        .valueStream()
        .flatMap(JsonNode::propertyStream)
        .map(Map.Entry::getKey)
        .filter(kind -> !KNOWN_VOLUMES.contains(kind))
        .findFirst()
        .map("Trimtab cannot tell which nodes can mount its %s volume."::formatted);
  }

  static Optional<String> toMoving(JsonNode pod) {
    Map<String, String> annotations = Fields.annotations(pod);
    if (annotations.containsKey("kubernetes.io/config.mirror")) {
      return Optional.of("It is a static pod, which its node runs.");
    } else if (pod.at("/spec/priority").asInt() >= CRITICAL_PRIORITY) {
      return Optional.of("It is critical to the cluster.");
    }
    return Stream.concat(
            Stream.of(AUTOSCALER + "safe-to-evict").filter(key -> says(annotations, key, "false")),
            STAY.stream()
                .filter(key -> annotations.containsKey(key) && !says(annotations, key, "false")))
        .findFirst()
        .map("Its annotation %s asks that it stay."::formatted)
        .or(() -> localData(pod, annotations));
  }

  /** As for cluster-autoscaler, a volume in memory is scratch space, and an owner can waive any. */
  private static Optional<String> localData(JsonNode pod, Map<String, String> annotations) {
    if (says(annotations, AUTOSCALER + "safe-to-evict", "true")
        || annotations.containsKey(DESCHEDULER + "evict")) {
      return Optional.empty();
    }
    List<String> waived =
        List.of(
            annotations
                .getOrDefault(AUTOSCALER + "safe-to-evict-local-volumes", "")
                .split("\\s*,\\s*", -1));
    return pod.at("/spec/volumes")
        .valueStream()
        .filter(volume -> Stream.of("emptyDir", "hostPath", "ephemeral").anyMatch(volume::has))
        .filter(volume -> !volume.at("/emptyDir/medium").asText().equals("Memory"))
        .map(volume -> volume.path("name").asText())
        .filter(name -> !waived.contains(name))
        .findFirst()
        .map(
            name ->
                ("A move would lose the data in its volume %s. If that is fine, annotate it"
                        + " %ssafe-to-evict: \"true\".")
                    .formatted(name, AUTOSCALER));
  }

  private static boolean says(Map<String, String> annotations, String key, String value) {
    return annotations.getOrDefault(key, "").strip().equalsIgnoreCase(value);
  }
}
