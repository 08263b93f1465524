package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Resources;

/** One running copy of a simulated container. */
public record Replica(Resources requests, boolean ready) {}
