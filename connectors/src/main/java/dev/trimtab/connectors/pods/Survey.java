package dev.trimtab.connectors.pods;

import dev.trimtab.algorithms.placement.model.Cluster;
import java.util.List;

/**
 * A cluster at one moment.
 *
 * @param cluster has pinned exactly the pods that say why, and closed exactly such hosts
 * @param hosts in the order of the cluster's hosts
 * @param pods in the order of the cluster's containers
 * @param warnings a sentence for each thing that could not be read and so goes unheeded
 */
public record Survey(Cluster cluster, List<Host> hosts, List<Pod> pods, List<String> warnings) {}
