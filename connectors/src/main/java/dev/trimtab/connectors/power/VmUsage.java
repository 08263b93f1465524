package dev.trimtab.connectors.power;

import dev.trimtab.algorithms.series.Series;
import java.time.Instant;
import java.util.Map;

/** The CPU that VMs have used. It may throw a {@code ClusterUnavailableException}. */
@FunctionalInterface
public interface VmUsage {
  /**
   * By VM id, the cores in use, every five minutes from the start to the end. A VM with no sample
   * has no entry.
   */
  Map<String, Series> cores(Instant from, Instant to);
}
