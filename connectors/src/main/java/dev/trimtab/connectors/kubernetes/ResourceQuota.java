package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Quota;
import dev.trimtab.algorithms.rightsizing.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a quota has left, and the pods that it counts.
 *
 * @param room by key, such as {@code requests.cpu}
 */
public record ResourceQuota(String namespace, String name, Footprint room, List<Scope> scopes) {
  /** Some pods. */
  public record Scope(String name, String operator, List<String> values) {
    /** A scope that is new to Trimtab may count. */
    boolean holds(PodSpec pod, boolean bestEffort) {
      return switch (name) {
        case "Terminating" -> pod.hasDeadline();
        case "NotTerminating" -> !pod.hasDeadline();
        case "BestEffort" -> bestEffort;
        case "NotBestEffort" -> !bestEffort;
        case "VolumeAttributesClass" -> false;
        case "CrossNamespacePodAffinity" -> pod.looksAcrossNamespaces();
        case "PriorityClass" -> admits(pod.priorityClass());
        default -> true;
      };
    }

    private boolean admits(String priorityClass) {
      return switch (operator) {
        case "In" -> values.contains(priorityClass);
        case "NotIn" -> !values.contains(priorityClass);
        case "DoesNotExist" -> priorityClass.isEmpty();
        default -> !priorityClass.isEmpty();
      };
    }
  }

  public static ResourceQuota read(JsonNode quota) {
    JsonNode spec = quota.path("spec");
    // Until its use has been counted, a quota admits nothing.
    Footprint hard = Footprint.of(spec.path("hard"));
    return new ResourceQuota(
        Fields.namespace(quota),
        Fields.name(quota),
        hard.minus(hard.with(Footprint.of(quota.at("/status/used")))),
        Stream.concat(
                spec.path("scopes")
                    .valueStream()
                    .map(s -> new Scope(s.asText(), "Exists", List.of())),
                spec.at("/scopeSelector/matchExpressions").valueStream().map(ResourceQuota::scope))
            .toList());
  }

  /** A pod that Trimtab has sized is never BestEffort. */
  boolean counts(PodSpec pod) {
    return counts(pod, false);
  }

  public boolean counts(PodSpec pod, boolean bestEffort) {
    return scopes.stream().allMatch(scope -> scope.holds(pod, bestEffort));
  }

  /** Those for CPU, memory and pods. */
  List<Quota> lines() {
    List<Quota> lines = new ArrayList<>();
    for (Resource resource : Resource.values()) {
      String own = Quantities.key(resource);
      for (String key : List.of(own, "requests." + own, "limits." + own, "pods", "count/pods")) {
        if (room.has(key)) {
          lines.add(new Quota(name, resource, side(key), room.get(key)));
        }
      }
    }
    return lines;
  }

  private static Quota.Side side(String key) {
    if (key.endsWith("pods")) {
      return Quota.Side.PODS;
    }
    return key.startsWith("limits.") ? Quota.Side.LIMITS : Quota.Side.REQUESTS;
  }

  private static Scope scope(JsonNode expression) {
    return new Scope(
        expression.path("scopeName").asText(),
        expression.path("operator").asText(),
        expression.path("values").valueStream().map(JsonNode::asText).toList());
  }
}
