package dev.trimtab.connectors.pods;

import java.util.Optional;

/**
 * What the model of a cluster leaves out about one of its containers.
 *
 * @param name without its namespace
 * @param uid empty text for a pod that a manifest has yet to create
 * @param makesBeforeBreak whether its replacement can be ready before it stops
 * @param whyPinned a sentence. For a manifest's pod, why it cannot be planned.
 */
public record Pod(
    Workload workload,
    String name,
    String uid,
    boolean makesBeforeBreak,
    Optional<String> whyPinned) {

  public boolean isNew() {
    return uid.isEmpty();
  }

  /** Such as shop/web-5d9c7-x2k4q. */
  public String path() {
    return workload.namespace() + "/" + name;
  }
}
