package dev.trimtab.algorithms.green.program;

import dev.trimtab.algorithms.green.forecast.Arrivals;
import dev.trimtab.algorithms.green.program.LinearProgram.Solution;

/** Jobs of one length that are yet to come, and that the later plans may hold back too. */
final class Newcomers {
  /**
   * The share of the expected jobs that room and sun are kept for. Jobs come in bursts, so most
   * hours bring less than the mean, and sun that is kept for jobs that do not come is lost.
   */
  static final double COUNTED_ON = 0.6;

  private final int[] starts;
  private final double[][] busy;

  Newcomers(Arrivals.Stream stream, long mayWait, Frame frame, Demand demand) {
    Periods periods = frame.periods();
    int count = periods.count();
    this.starts = new int[count];
    this.busy = new double[count][];
    Work work = new Work();
    work.addUncertain(1, stream.seconds(), Long.MAX_VALUE);
    double[] come = new double[count];
    double[] due = new double[count];
    for (int period = 0; period < count; period++) {
      long end = periods.end(period);
      busy[period] = work.from((periods.start(period) + end) / 2, periods);
      starts[period] = demand.start(period, busy[period]);
      come[period] = COUNTED_ON * stream.processors(periods.start(0), end);
      due[period] =
          COUNTED_ON
              * stream.processors(periods.start(0), Math.max(periods.start(0), end - mayWait));
    }
    due[count - 1] = come[count - 1];
    Backlog.hold(frame.program(), starts, due, come);
  }

  /** Adds the processors that they keep busy in each period. */
  void addBusy(Solution solution, double[] sum) {
    for (int start = 0; start < starts.length; start++) {
      double processors = Math.max(0, solution.value(starts[start]));
      for (int period = start; period < sum.length; period++) {
        sum[period] += processors * busy[start][period];
      }
    }
  }
}
