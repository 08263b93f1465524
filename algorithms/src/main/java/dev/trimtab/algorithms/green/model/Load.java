package dev.trimtab.algorithms.green.model;

import dev.trimtab.algorithms.jobs.Ran;
import java.util.Arrays;
import java.util.List;

/**
 * What the servers draw in each slot. Jobs fill one server after another. A server is awake from
 * its waking time before it is needed, and sleeps as soon as it is not.
 *
 * @param busy the mean processors at work
 * @param awake the most servers that are awake at once
 * @param kw the mean
 */
@SuppressWarnings("ArrayRecordComponent")
public record Load(double[] busy, int[] awake, double[] kw) {
  private static final double ROUNDING = 1e-9;

  /**
   * Of these runs, as far as they lie in the slots.
   *
   * @param comingJobs the mean processors that other jobs want in each slot; those that find no
   *     room wait for the next
   */
  public static Load of(Servers servers, Slots slots, List<Ran> runs, double[] comingJobs) {
    Steps steps = Steps.busy(runs);
    double[] busy = new double[slots.count()];
    steps.over(
        slots,
        (slot, processors, share) ->
            busy[slot] += Math.min(processors, servers.processors()) * share);
    double[] coming = served(comingJobs, busy, servers, slots);
    Arrays.setAll(busy, slot -> busy[slot] + coming[slot]);

    int[] awake = new int[slots.count()];
    double[] awakeMean = new double[slots.count()];
    steps
        .mostWithin(servers.wakeSeconds())
        .over(
            slots,
            (slot, processors, share) -> {
              double needed = servers.holding(processors) + coming[slot] / servers.processorsEach();
              double up = Math.max(servers.alwaysOn(), Math.min(servers.count(), needed));
              awakeMean[slot] += up * share;
              awake[slot] = Math.max(awake[slot], (int) Math.ceil(up - ROUNDING));
            });

    double[] kw = new double[slots.count()];
    for (int slot = 0; slot < kw.length; slot++) {
      double up = Math.max(awakeMean[slot], busy[slot] / servers.processorsEach());
      kw[slot] = servers.kw(busy[slot], up);
      awake[slot] = Math.max(awake[slot], (int) Math.ceil(up - ROUNDING));
    }
    return new Load(busy, awake, kw);
  }

  private static double[] served(double[] wanted, double[] busy, Servers servers, Slots slots) {
    double[] served = new double[slots.count()];
    double waitingHours = 0;
    for (int slot = 0; slot < served.length; slot++) {
      double wish = wanted[slot] + waitingHours / slots.hours(slot);
      served[slot] = Math.max(0, Math.min(wish, servers.processors() - busy[slot]));
      waitingHours = (wish - served[slot]) * slots.hours(slot);
    }
    return served;
  }
}
