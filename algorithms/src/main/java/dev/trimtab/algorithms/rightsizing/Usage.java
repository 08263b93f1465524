package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.series.Series;

/** What one replica of a container used. */
public record Usage(Series cpuCores, Series memoryBytes) {}
