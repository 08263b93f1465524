package dev.trimtab.connectors.shares;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.util.List;
import java.util.Optional;

/**
 * Makes namespaces and sets their quotas. It deletes nothing. Any call may throw a {@link
 * ClusterUnavailableException}, after which a write may be done, partly done or not done.
 */
public interface ShareCluster {
  /** What the nodes that take ordinary pods can hold, together. */
  Resources capacity();

  /** The namespaces that were made for projects, by name. */
  List<Allotment> list();

  /** Any namespace, whoever made it. */
  Optional<Allotment> find(String namespace);

  /**
   * Makes whatever is missing, and sets the quota. It is safe to repeat. A quota of nothing admits
   * no new pod, and leaves those that run.
   *
   * @return false if the namespace exists and is not this project's; then nothing has changed
   */
  boolean allot(String namespace, String project, Resources quota);
}
