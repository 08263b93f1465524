package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Amounts of any resources, by name: CPU in millicores, and all else in whole units. */
public record Footprint(Map<String, Long> amounts) {
  public static final Footprint NONE = new Footprint(Map.of());

  /** A petabyte. Thousands of them still add up within a long. */
  public static final long MOST = 1L << 50;

  public Footprint {
    amounts = Map.copyOf(amounts);
  }

  /** Reads a map such as {@code {cpu: 250m, nvidia.com/gpu: 1}}. */
  public static Footprint of(JsonNode quantities) {
    Map<String, Long> amounts = new HashMap<>();
    quantities.forEachEntry(
        (name, quantity) -> {
          String text = quantity.asText();
          long amount = isCpu(name) ? Quantities.millicores(text) : Quantities.bytes(text);
          amounts.put(name, Math.min(MOST, amount));
        });
    return new Footprint(amounts);
  }

  public static boolean isCpu(String name) {
    return name.equals("cpu") || name.equals("requests.cpu") || name.equals("limits.cpu");
  }

  /** What kube-scheduler counts for a pod, or for the pod of a template. */
  public static Footprint requests(JsonNode pod) {
    JsonNode whole = pod.at("/spec/resources");
    return of(whole.path("limits"))
        .with(ofContainers(pod, container -> requests(pod, container)))
        .with(of(whole.path("requests")))
        .plus(of(pod.at("/spec/overhead")));
  }

  /** What a quota counts as a pod's limits. */
  public static Footprint limits(JsonNode pod) {
    Footprint limits =
        ofContainers(pod, container -> of(container.at("/resources/limits")))
            .with(of(pod.at("/spec/resources/limits")));
    Map<String, Long> overhead = new HashMap<>(of(pod.at("/spec/overhead")).amounts);
    overhead.keySet().retainAll(limits.amounts.keySet());
    return limits.plus(new Footprint(overhead));
  }

  public boolean has(String name) {
    return amounts.containsKey(name);
  }

  public long get(String name) {
    return amounts.getOrDefault(name, 0L);
  }

  public Resources cpuAndMemory() {
    return new Resources(get("cpu"), get("memory"));
  }

  public Footprint plus(Footprint other) {
    return merged(other, (own, more) -> Math.min(MOST, own + more));
  }

  /** Only its own resources remain, and they may go below zero. */
  public Footprint minus(Footprint other) {
    Map<String, Long> left = new HashMap<>(amounts);
    left.replaceAll((name, own) -> own - other.get(name));
    return new Footprint(left);
  }

  /** The other's amounts take the place of its own. */
  public Footprint with(Footprint other) {
    return merged(other, (own, instead) -> instead);
  }

  private Footprint max(Footprint other) {
    return merged(other, Math::max);
  }

  private Footprint merged(Footprint other, BinaryOperator<Long> both) {
    if (amounts.isEmpty() || other.amounts.isEmpty()) {
      return amounts.isEmpty() ? other : this;
    }
    Map<String, Long> all = new HashMap<>(amounts);
    other.amounts.forEach((name, amount) -> all.merge(name, amount, both));
    return new Footprint(all);
  }

  /** Init containers run one at a time, each beside the sidecars that started before it. */
  private static Footprint ofContainers(JsonNode pod, Function<JsonNode, Footprint> size) {
    Footprint running = NONE;
    Footprint peak = NONE;
    for (JsonNode container : pod.at("/spec/initContainers")) {
      Footprint during = running.plus(size.apply(container));
      peak = peak.max(during);
      running = PodSpec.keepsRunning(container) ? during : running;
    }
    return pod.at("/spec/containers")
        .valueStream()
        .map(size)
        .reduce(running, Footprint::plus)
        .max(peak);
  }

  /** A limit stands in for a missing request. A resize holds both sizes, unless it cannot be. */
  private static Footprint requests(JsonNode pod, JsonNode container) {
    JsonNode resources = container.path("resources");
    Footprint asked = of(resources.path("limits")).with(of(resources.path("requests")));
    String name = container.path("name").asText();
    for (String list : new String[] {"containerStatuses", "initContainerStatuses"}) {
      for (JsonNode status : pod.path("status").path(list)) {
        if (status.path("name").asText().equals(name) && status.has("resources")) {
          Footprint held =
              of(status.at("/resources/requests")).max(of(status.path("allocatedResources")));
          return isInfeasible(pod) ? asked.with(held) : asked.max(held);
        }
      }
    }
    return asked;
  }

  private static boolean isInfeasible(JsonNode pod) {
    return Fields.condition(pod, "PodResizePending")
        .filter(pending -> pending.path("reason").asText().equals("Infeasible"))
        .isPresent();
  }
}
