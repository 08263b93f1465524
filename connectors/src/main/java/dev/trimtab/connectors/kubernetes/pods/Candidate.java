package dev.trimtab.connectors.kubernetes.pods;

import dev.trimtab.algorithms.scheduling.Placement;
import dev.trimtab.connectors.kubernetes.Footprint;
import java.util.List;
import java.util.Optional;

/**
 * A pod, with what the rest of the cluster means for it.
 *
 * @param demand its requests, its slot and its volumes
 * @param reach the node affinities of its volumes
 */
record Candidate(
    Tenant tenant,
    int host,
    Footprint demand,
    List<List<Placement.Term>> reach,
    boolean makesBeforeBreak,
    Optional<String> whyPinned) {}
