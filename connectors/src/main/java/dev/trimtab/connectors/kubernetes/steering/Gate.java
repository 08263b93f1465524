package dev.trimtab.connectors.kubernetes.steering;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;

/**
 * Keeps the scheduler from a new pod until a node is nominated for it, which only its status can
 * say. The scheduler tries that node first, and nothing of this stays in the pod's spec.
 */
final class Gate {
  private static final String NAME = "steering.trimtab.dev/nomination";

  private Gate() {}

  static ObjectNode closedOn(ObjectNode pod) {
    addTo(pod);
    return pod;
  }

  static boolean holds(SeenPod pod) {
    return Fields.where(pod.json().at("/spec/schedulingGates"), "name", NAME).findAny().isPresent();
  }

  /** Gates that others have put on the pod stay. */
  static void open(Namespace namespace, String pod, String host) {
    ObjectNode nomination = Fields.JSON.createObjectNode();
    nomination.putObject("status").put("nominatedNodeName", host);
    namespace.patchIfThere(ApiResource.POD_STATUS, pod, nomination);
    ObjectNode removal = Fields.JSON.createObjectNode();
    addTo(removal).put("$patch", "delete");
    namespace.patchIfThere(ApiResource.PODS, pod, removal);
  }

  private static ObjectNode addTo(ObjectNode pod) {
    return pod.withArray("/spec/schedulingGates").addObject().put("name", NAME);
  }
}
