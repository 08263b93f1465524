package dev.trimtab.algorithms.power.model;

import dev.trimtab.algorithms.series.Series;

/**
 * The cores that a VM uses.
 *
 * @param cores at least one sample, of which the newest stands for now
 * @param measured false for one sample that is estimated from its flavour
 */
public record VmLoad(Series cores, boolean measured) {
  /** A copy of the newest sample alone. */
  public VmLoad present() {
    return new VmLoad(
        Series.of(new long[] {cores.lastTime()}, new double[] {coresNow()}), measured);
  }

  public double coresNow() {
    return cores.value(cores.size() - 1);
  }
}
