package dev.trimtab.algorithms.green.program;

import java.util.Map;
import java.util.TreeMap;

/**
 * Runs that start together, and how many processors they are expected to keep busy from then on.
 */
final class Work {
  private static final double LIKE_LENGTHS = Math.log(1.15);

  /** The chance that an estimate is about right. */
  private static final double SURE = 0.35;

  private record Runs(double processors, double processorSeconds) {
    Runs plus(Runs other) {
      return new Runs(processors + other.processors, processorSeconds + other.processorSeconds);
    }
  }

  private final Map<Long, Runs> byLength = new TreeMap<>();

  private void add(double processors, double seconds) {
    if (seconds > 0) {
      byLength.merge(
          Math.round(Math.log(seconds) / LIKE_LENGTHS),
          new Runs(processors, processors * seconds),
          Runs::plus);
    }
  }

  /**
   * Runs that take so long on average, and never more than the limit. An estimate of 10 hours with
   * a far limit stands for 3, 10 or 20 hours; one that equals its limit is taken as certain.
   */
  void addUncertain(double processors, long seconds, long limit) {
    double up = (double) Math.min(limit - seconds, seconds);
    double down = Math.min(0.7 * seconds, 3 * up);
    if (up <= 0) {
      add(processors, (double) seconds);
      return;
    }
    add(processors * SURE, (double) seconds);
    add(processors * (1 - SURE) * down / (up + down), seconds + up);
    add(processors * (1 - SURE) * up / (up + down), seconds - down);
  }

  /** The mean busy processors in each period, and last the processor-hours after them all. */
  double[] from(long start, Periods periods) {
    double[] busy = new double[periods.count() + 1];
    int first = periods.indexOf(start);
    for (Runs runs : byLength.values()) {
      double end = start + runs.processorSeconds() / runs.processors();
      for (int period = first; period < periods.count() && periods.start(period) < end; period++) {
        double seconds =
            Math.min(end, (double) periods.end(period)) - Math.max(start, periods.start(period));
        busy[period] += runs.processors() * Math.max(0, seconds) / 3600 / periods.hours(period);
      }
      double after = end - Math.max(start, periods.start(periods.count()));
      busy[periods.count()] += runs.processors() * Math.max(0, after) / 3600;
    }
    return busy;
  }
}
