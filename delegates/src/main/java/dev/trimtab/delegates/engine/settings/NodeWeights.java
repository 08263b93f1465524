package dev.trimtab.delegates.engine.settings;

import static dev.trimtab.algorithms.plan.Settings.require;

import dev.trimtab.algorithms.dispatch.Loads;
import java.util.stream.DoubleStream;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How much each load counts in the order of a batch cluster's nodes. */
public record NodeWeights(
    @DefaultValue("1") double cpu,
    @DefaultValue("1") double memory,
    @DefaultValue("1") double disk,
    @DefaultValue("1") double network) {
  public NodeWeights {
    double sum = cpu + memory + disk + network;
    require(
        DoubleStream.of(cpu, memory, disk, network).allMatch(weight -> weight >= 0)
            && sum > 0
            && Double.isFinite(sum),
        "each weight must be 0 or more, and at least one above 0");
  }

  Loads toLoads() {
    return new Loads(cpu, memory, disk, network);
  }
}
