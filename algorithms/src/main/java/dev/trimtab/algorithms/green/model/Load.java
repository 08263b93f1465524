package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Ran;
import java.util.Arrays;
import java.util.List;

/**
 * What the servers draw in each slot. Jobs fill one server after another. A server is awake from
 * its waking time before it is needed, and sleeps as soon as it is not.
 *
 * @param awake the most that are awake at once
 * @param kw the mean
 */
@SuppressWarnings("ArrayRecordComponent")
public record Load(int[] awake, double[] kw) {
  private static final double ROUNDING = 1e-9;

  /** {@code comingJobs} are the mean processors in each slot that are busy besides the runs. */
  public static Load of(Servers servers, Slots slots, List<Ran> runs, double[] comingJobs) {
    Steps busy = Steps.busy(runs);
    double[] busyMean = new double[slots.count()];
    busy.over(slots, (slot, processors, share) -> busyMean[slot] += processors * share);

    int[] awake = new int[slots.count()];
    double[] awakeMean = new double[slots.count()];
    busy.mostWithin(servers.wakeSeconds())
        .over(
            slots,
            (slot, processors, share) -> {
              double needed =
                  servers.holding(processors) + comingJobs[slot] / servers.processorsEach();
              double up = Math.max(servers.alwaysOn(), Math.min(servers.count(), needed));
              awakeMean[slot] += up * share;
              awake[slot] = Math.max(awake[slot], (int) Math.ceil(up - ROUNDING));
            });

    double[] kw = new double[slots.count()];
    Arrays.setAll(
        kw,
        slot -> {
          double processors = Math.min(servers.processors(), busyMean[slot] + comingJobs[slot]);
          return servers.kw(
              processors, Math.max(awakeMean[slot], processors / servers.processorsEach()));
        });
    return new Load(awake, kw);
  }
}
