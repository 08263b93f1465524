package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** What the Eviction API is sent. */
public final class Evictions {
  private Evictions() {}

  /** A StatefulSet uses its pods' names again, so only the UID names this very pod. */
  public static JsonNode of(LivePod pod) {
    ObjectNode eviction =
        Fields.JSON.createObjectNode().put("apiVersion", "policy/v1").put("kind", "Eviction");
    eviction.withObject("/metadata").put("name", pod.name());
    eviction.withObject("/deleteOptions/preconditions").put("uid", pod.uid());
    return eviction;
  }
}
