package dev.trimtab.delegates.kinds.rightsizing;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.connectors.containers.ContainerCluster;
import dev.trimtab.connectors.usage.UsageSource;
import dev.trimtab.connectors.usage.WorkSource;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One cluster's containers, their usage, and the clock that both go by. */
public record ContainerSite(
    ContainerCluster containers, UsageSource usage, InstantSource clock, WorkSource work) {
  public ContainerSite(ContainerCluster containers, UsageSource usage, InstantSource clock) {
    this(containers, usage, clock, WorkSource.NONE);
  }

  /** The same, where one container's usage and work are those of the workers. */
  public ContainerSite with(Workers workers) {
    UsageSource both =
        (names, from, to) -> {
          Map<String, List<Usage>> all =
              new HashMap<>(
                  usage.history(
                      names.stream().filter(name -> !name.equals(workers.container())).toList(),
                      from,
                      to));
          all.putAll(workers.history(names, from, to));
          return all;
        };
    return new ContainerSite(containers, both, clock, workers);
  }
}
