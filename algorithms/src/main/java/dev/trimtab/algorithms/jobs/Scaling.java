package dev.trimtab.algorithms.jobs;

import static dev.trimtab.algorithms.plan.Settings.require;

/**
 * The processors that a job can run on, and what more of them gain, by Amdahl's law.
 *
 * @param serialShare the share of its run on one processor that no other can help with
 */
public record Scaling(int least, int most, double serialShare) {
  public Scaling {
    require(least >= 1 && least <= most, "least must be from 1 to most, got " + least);
    require(
        serialShare >= 0 && serialShare <= 1,
        "serial-share must be from 0 to 1, got " + serialShare);
  }

  /** With a serial share of 0.2, going from 1 processor to 4 gives 0.4. */
  public double stretch(int from, int to) {
    return (serialShare + (1 - serialShare) / to) / (serialShare + (1 - serialShare) / from);
  }
}
