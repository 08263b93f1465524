package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Usage;
import dev.trimtab.algorithms.series.Envelope;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.usage.UsageSource;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** The load that a container's real replicas have reported, as that of the worst of them. */
record ReportedLoad(String container, UsageSource source) implements Load {
  @Override
  public Usage samples(long from, long to) {
    List<Usage> replicas =
        source
            .history(List.of(container), Instant.ofEpochSecond(from), Instant.ofEpochSecond(to))
            .getOrDefault(container, List.of());
    return new Usage(worst(replicas, Usage::cpuCores), worst(replicas, Usage::memoryBytes));
  }

  private static Series worst(List<Usage> replicas, Function<Usage, Series> resource) {
    return replicas.isEmpty()
        ? Series.of(new long[0], new double[0])
        : Envelope.of(replicas.stream().map(resource).toList(), Envelope.Summary.PEAK).series();
  }
}
