package dev.trimtab.connectors.simulation;

import dev.trimtab.algorithms.rightsizing.Usage;

/** What one replica needs over time. Ranges are in epoch seconds and leave out their end. */
interface Load {
  /** What monitoring sees. */
  Usage samples(long from, long to);

  /** What really happens, which may include peaks between the samples. */
  default Usage demand(long from, long to) {
    return samples(from, to);
  }
}
