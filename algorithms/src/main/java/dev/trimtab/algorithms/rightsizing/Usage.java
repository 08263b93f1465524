package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Series;

/** What one replica of a container used. */
public record Usage(Series cpuCores, Series memoryBytes) {
  /** A view of the samples strictly before the time, in epoch seconds. */
  public Usage before(long time) {
    return new Usage(cpuCores.before(time), memoryBytes.before(time));
  }

  /** A view of the samples at or after the time, in epoch seconds. */
  public Usage since(long time) {
    return new Usage(cpuCores.since(time), memoryBytes.since(time));
  }
}
