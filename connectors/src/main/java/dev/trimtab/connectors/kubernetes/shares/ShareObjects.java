package dev.trimtab.connectors.kubernetes.shares;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.kubernetes.Fields;
import java.util.List;

/** The three objects that a share consists of. */
final class ShareObjects {
  /** Of the ResourceQuota and the LimitRange. The shipped role may patch no other quota. */
  static final String NAME = "trimtab-share";

  static final String PROJECT = "trimtab.dev/project";

  private ShareObjects() {}

  static JsonNode namespace(String name, String project) {
    ObjectNode namespace = named("Namespace", name);
    namespace
        .withObject("/metadata/labels")
        .put(PROJECT, project)
        .put("pod-security.kubernetes.io/enforce", "baseline");
    return namespace;
  }

  /** A quota refuses a container that names no size, and would not count a limit of zero. */
  static JsonNode limitRange() {
    ObjectNode range = named("LimitRange", NAME);
    ObjectNode limit = range.withArray("/spec/limits").addObject().put("type", "Container");
    limit.putObject("default").put("cpu", "250m").put("memory", "256Mi");
    limit.putObject("min").put("cpu", "1m").put("memory", "1Mi");
    return range;
  }

  /** It bounds limits too, or a pod could ask for a millicore and use a whole node. */
  static ObjectNode quota(Resources amount) {
    ObjectNode quota = named("ResourceQuota", NAME);
    ObjectNode hard = quota.withObject("/spec/hard");
    for (String side : List.of("requests", "limits")) {
      hard.put(side + ".cpu", amount.millicores() + "m");
      hard.put(side + ".memory", inBinaryUnits(amount.memoryBytes()));
    }
    if (amount.equals(Resources.NONE)) {
      hard.put("pods", "0");
    }
    return quota;
  }

  /** A merge patch, in which null lifts the ban on pods. */
  static JsonNode quotaPatch(Resources amount) {
    ObjectNode patch = quota(amount).retain("spec");
    if (!amount.equals(Resources.NONE)) {
      patch.withObject("/spec/hard").putNull("pods");
    }
    return patch;
  }

  private static String inBinaryUnits(long bytes) {
    return bytes % Resources.MIB == 0 ? bytes / Resources.MIB + "Mi" : Long.toString(bytes);
  }

  private static ObjectNode named(String kind, String name) {
    ObjectNode object = Fields.JSON.createObjectNode().put("apiVersion", "v1").put("kind", kind);
    object
        .putObject("metadata")
        .put("name", name)
        .putObject("labels")
        .put("app.kubernetes.io/managed-by", "trimtab");
    return object;
  }
}
