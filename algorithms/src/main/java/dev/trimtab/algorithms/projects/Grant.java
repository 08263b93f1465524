package dev.trimtab.algorithms.projects;

/**
 * A share on the cluster. {@code used} has the peak cores and memory, and the core-hours so far.
 */
public record Grant(String namespace, Share granted, Share used) {}
