package dev.trimtab.connectors.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.connectors.kubernetes.ContainerSpec.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What sizing needs of a pod's spec, or of a template's.
 *
 * @param containers init containers too
 * @param sizedAsAWhole whether it sets resources for the pod itself
 * @param priorityClass empty for none
 * @param hasDeadline what a quota calls Terminating
 * @param looksAcrossNamespaces what a quota calls CrossNamespacePodAffinity
 * @param node empty until it is bound to one
 */
public record PodSpec(
    List<ContainerSpec> containers,
    boolean sizedAsAWhole,
    String priorityClass,
    boolean hasDeadline,
    boolean looksAcrossNamespaces,
    Placement placement,
    Optional<String> node) {

  public static PodSpec read(JsonNode spec) {
    JsonNode affinity = spec.path("affinity");
    return new PodSpec(
        Stream.concat(
                spec.path("containers").valueStream().map(c -> ContainerSpec.read(c, Role.MAIN)),
                spec.path("initContainers").valueStream().map(PodSpec::initContainer))
            .toList(),
        !Quantities.size(spec.path("resources")).equals(Size.NONE),
        spec.path("priorityClassName").asText(),
        spec.hasNonNull("activeDeadlineSeconds"),
        affinity.findValue("namespaces") != null || affinity.findValue("namespaceSelector") != null,
        Scheduling.placement(spec),
        Optional.ofNullable(spec.path("nodeName").textValue()));
  }

  public Optional<ContainerSpec> container(String name) {
    return containers.stream().filter(container -> container.name().equals(name)).findFirst();
  }

  /** Whether an init container is a sidecar. */
  public static boolean keepsRunning(JsonNode initContainer) {
    return initContainer.path("restartPolicy").asText().equals("Always");
  }

  private static ContainerSpec initContainer(JsonNode container) {
    return ContainerSpec.read(
        container, keepsRunning(container) ? Role.NATIVE_SIDECAR : Role.ONE_SHOT);
  }
}
