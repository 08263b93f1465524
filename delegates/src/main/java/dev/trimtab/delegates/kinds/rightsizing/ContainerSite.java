package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.connectors.containers.ContainerCluster;
import dev.trimtab.connectors.usage.UsageSource;
import java.time.InstantSource;

/** One cluster's containers, their usage, and the clock that both go by. */
public record ContainerSite(ContainerCluster containers, UsageSource usage, InstantSource clock) {}
