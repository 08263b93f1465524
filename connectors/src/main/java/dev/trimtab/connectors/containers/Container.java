package dev.trimtab.connectors.containers;

import dev.trimtab.algorithms.rightsizing.Resources;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One container of a workload, across all its replicas.
 *
 * @param name {@code namespace/workload/container}
 * @param image with its tag, such as {@code shop/storefront:1.4}
 * @param requests what each replica was last told to request
 * @param settled whether every replica runs with these requests and is ready
 */
public record Container(
    String name,
    String image,
    Map<String, String> labels,
    Map<String, String> annotations,
    int replicas,
    Resources requests,
    boolean settled) {
  private static final Pattern NAME = Pattern.compile("[^/]+/[^/]+/[^/]+");

  public Container {
    if (!isName(name)) {
      throw new IllegalArgumentException("\"" + name + "\" is not namespace/workload/container");
    }
    labels = Map.copyOf(labels);
    annotations = Map.copyOf(annotations);
  }

  /** Whether the text has the form {@code namespace/workload/container}. */
  public static boolean isName(String text) {
    return NAME.matcher(text).matches();
  }

  /** What tells the kind of work before any load is seen: the labels, and the key {@code image}. */
  public Map<String, String> metadata() {
    Map<String, String> metadata = new HashMap<>(labels);
    metadata.put("image", image);
    return Map.copyOf(metadata);
  }

  public String namespace() {
    return name.substring(0, name.indexOf('/'));
  }
}
