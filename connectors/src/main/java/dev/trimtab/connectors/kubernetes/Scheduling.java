package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.scheduling.Node;
import dev.trimtab.algorithms.scheduling.Node.Taint;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.algorithms.scheduling.Placement.Term;
import dev.trimtab.algorithms.scheduling.Placement.Toleration;
import dev.trimtab.algorithms.scheduling.Requirement;
import dev.trimtab.algorithms.scheduling.Selector;
import java.util.ArrayList;
import java.util.List;

/** Reads what matches pods to nodes. */
public final class Scheduling {
  public static final String DEFAULT_SCHEDULER = "default-scheduler";

  private static final String REQUIRED_TERMS =
      "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms";

  private Scheduling() {}

  /** One that is cordoned or not ready has the taint that a controller is about to give it. */
  public static Node node(JsonNode node) {
    List<Taint> taints = new ArrayList<>();
    for (JsonNode taint : node.at("/spec/taints")) {
      taints.add(new Taint(text(taint, "key"), text(taint, "value"), text(taint, "effect")));
    }
    if (node.at("/spec/unschedulable").asBoolean()) {
      taints.add(new Taint("node.kubernetes.io/unschedulable", "", "NoSchedule"));
    }
    if (!Fields.holds(node, "Ready")) {
      taints.add(new Taint("node.kubernetes.io/not-ready", "", "NoSchedule"));
    }
    return new Node(Fields.name(node), Fields.labels(node), taints);
  }

  public static Placement placement(JsonNode podSpec) {
    return new Placement(
        Fields.texts(podSpec.path("nodeSelector")),
        terms(podSpec.at(REQUIRED_TERMS)),
        podSpec.path("tolerations").valueStream().map(Scheduling::toleration).toList());
  }

  /** Reads a list of {@code nodeSelectorTerms}. */
  public static List<Term> terms(JsonNode terms) {
    return terms.valueStream().map(Scheduling::term).toList();
  }

  /** An empty selector matches everything, and a missing one nothing. */
  public static Selector selector(JsonNode selector) {
    return selector.isObject()
        ? new Selector(requirements(selector.path("matchExpressions")))
            .and("In", Fields.texts(selector.path("matchLabels")))
        : Selector.NOTHING;
  }

  public static Term term(JsonNode term) {
    return new Term(
        requirements(term.path("matchExpressions")), requirements(term.path("matchFields")));
  }

  private static List<Requirement> requirements(JsonNode list) {
    return list.valueStream()
        .map(
            one ->
                new Requirement(
                    text(one, "key"),
                    text(one, "operator"),
                    one.path("values").valueStream().map(JsonNode::asText).toList()))
        .toList();
  }

  private static Toleration toleration(JsonNode one) {
    return new Toleration(
        text(one, "key"),
        text(one, "operator").equals("Exists"),
        text(one, "value"),
        text(one, "effect"));
  }

  private static String text(JsonNode object, String field) {
    return object.path(field).asText();
  }
}
