package dev.trimtab.connectors.kubernetes.pods;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.algorithms.scheduling.Requirement;
import dev.trimtab.algorithms.scheduling.Selector;
import dev.trimtab.connectors.kubernetes.LivePod;
import dev.trimtab.connectors.kubernetes.PodSpec;
import dev.trimtab.connectors.kubernetes.Scheduling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a pod asks of its node and of its neighbours. Replicas have equal needs.
 *
 * @param likings the terms of its preferred node affinity
 */
record Needs(
    Placement placement,
    Optional<String> os,
    List<Liking> likings,
    List<PodTerm> affinity,
    List<PodTerm> antiAffinity,
    List<Spread> spreads,
    List<Port> ports) {
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

  record Liking(Placement.Term term, int weight) {}

  /** Those that a selector matches, in the namespaces that are named or selected. */
  record Peers(Selector selector, List<String> namespaces, Selector namespaceSelector) {}

  record PodTerm(Peers peers, String topologyKey, boolean required) {}

  record Spread(
      Peers peers,
      String topologyKey,
      boolean required,
      int maxSkew,
      int minDomains,
      boolean honoursAffinity,
      boolean honoursTaints) {}

  /**
   * @param number such as TCP/80
   */
  record Port(String number, String address) {
    private static final String ANY_ADDRESS = "0.0.0.0";

    boolean clashesWith(Port other) {
      return number.equals(other.number)
          && (address.equals(other.address)
              || address.equals(ANY_ADDRESS)
              || other.address.equals(ANY_ADDRESS));
    }
  }

  static Needs read(JsonNode spec, LivePod pod) {
    JsonNode affinity = spec.path("affinity");
    return new Needs(
        pod.spec().placement(),
        Optional.ofNullable(spec.at("/os/name").textValue()),
        affinity
            .path("nodeAffinity")
            .path(PREFERRED)
            .valueStream()
            .map(
                one ->
                    new Liking(Scheduling.term(one.path("preference")), one.path("weight").asInt()))
            .toList(),
        terms(affinity.path("podAffinity"), pod),
        terms(affinity.path("podAntiAffinity"), pod),
        spec.path("topologySpreadConstraints").valueStream().map(one -> spread(one, pod)).toList(),
        Stream.concat(
                spec.path("containers").valueStream(),
                spec.path("initContainers").valueStream().filter(PodSpec::keepsRunning))
            .flatMap(container -> container.path("ports").valueStream())
            .filter(port -> port.path("hostPort").asInt() > 0)
            .map(Needs::port)
            .toList());
  }

  /** The keys of the labels that its rules look at in other pods. */
  Stream<String> labelsRead() {
    return Stream.concat(
            Stream.concat(affinity.stream(), antiAffinity.stream()).map(PodTerm::peers),
            spreads.stream().map(Spread::peers))
        .flatMap(peers -> peers.selector().requirements().stream())
        .map(Requirement::key);
  }

  private static List<PodTerm> terms(JsonNode affinity, LivePod pod) {
    return Stream.concat(
            affinity.path(REQUIRED).valueStream().map(term -> term(term, pod, true)),
            affinity
                .path(PREFERRED)
                .valueStream()
                .map(weighted -> term(weighted.path("podAffinityTerm"), pod, false)))
        .toList();
  }

  private static PodTerm term(JsonNode term, LivePod pod, boolean required) {
    return new PodTerm(peers(term, pod), term.path("topologyKey").asText(), required);
  }

  private static Spread spread(JsonNode constraint, LivePod pod) {
    return new Spread(
        peers(constraint, pod),
        constraint.path("topologyKey").asText(),
        !constraint.path("whenUnsatisfiable").asText().equals("ScheduleAnyway"),
        constraint.path("maxSkew").asInt(1),
        constraint.path("minDomains").asInt(1),
        !constraint.path("nodeAffinityPolicy").asText().equals("Ignore"),
        constraint.path("nodeTaintsPolicy").asText().equals("Honor"));
  }

  private static Peers peers(JsonNode rule, LivePod pod) {
    List<String> named = rule.path("namespaces").valueStream().map(JsonNode::asText).toList();
    JsonNode selected = rule.path("namespaceSelector");
    return new Peers(
        Scheduling.selector(rule.path("labelSelector"))
            .and("In", own(rule.path("matchLabelKeys"), pod))
            .and("NotIn", own(rule.path("mismatchLabelKeys"), pod)),
        named.isEmpty() && !selected.isObject() ? List.of(pod.workload().namespace()) : named,
        Scheduling.selector(selected));
  }

  private static Map<String, String> own(JsonNode keys, LivePod pod) {
    Map<String, String> own = new HashMap<>();
    keys.forEach(key -> own.computeIfAbsent(key.asText(), pod.labels()::get));
    return own;
  }

  private static Port port(JsonNode port) {
    return new Port(
        port.path("protocol").asText("TCP") + "/" + port.path("hostPort").asInt(),
        port.path("hostIP").asText(Port.ANY_ADDRESS));
  }
}
