package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.List;
import java.util.Map;

/** A container as a scenario begins with it, and the load on each of its replicas. */
record Workload(
    String name,
    Map<String, String> labels,
    Map<String, String> annotations,
    Resources requests,
    List<Load> replicas) {
  /** Containers of one name in a namespace run one image, as the pipeline's workers do. */
  String image() {
    String namespace = name.substring(0, name.indexOf('/'));
    String container = name.substring(name.lastIndexOf('/') + 1);
    return "registry.example/" + namespace + "/" + container + ":1.0";
  }

  /** The middle of {@code namespace/workload/container}. */
  static String appOf(String name) {
    return name.substring(name.indexOf('/') + 1, name.lastIndexOf('/'));
  }
}
