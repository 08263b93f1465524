package dev.trimtab.connectors.manifests;

import java.util.stream.Stream;

/** The places in a pod's spec from which something runs. */
final class PodParts {
  private PodParts() {}

  static Stream<Part> containers(Part pod) {
    return Stream.of("initContainers", "containers", "ephemeralContainers")
        .flatMap(list -> pod.at(list).children());
  }

  /** A container's probes and hooks. */
  static Stream<Part> handlers(Part container) {
    return Stream.concat(
        Stream.of("startupProbe", "livenessProbe", "readinessProbe").map(container::at),
        container.at("lifecycle").children());
  }
}
