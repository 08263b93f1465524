package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.pods.PodCluster;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;

/**
 * One cluster's pods, and the clock that they go by.
 *
 * @param deployNamespaces names, or patterns such as {@code team-*}; with none, nothing is deployed
 */
public record PodSite(PodCluster pods, InstantSource clock, List<String> deployNamespaces) {
  boolean deploysTo(String namespace) {
    return !deployNamespaces.isEmpty()
        && new Selection(deployNamespaces, Map.of()).covers(namespace);
  }
}
