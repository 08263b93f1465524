package dev.trimtab.algorithms.green.program;

import static dev.trimtab.algorithms.green.program.LinearProgram.UNBOUNDED;

import dev.trimtab.algorithms.green.model.Servers;

/** The program's rows for processors: what the jobs keep busy, the cluster's size, and its draw. */
final class Demand {
  /**
   * Of a processor's energy at the mean price: what it counts for to book one that is not there.
   */
  private static final double OVERBOOKING = 100;

  /** Of a job's energy: what an hour of its waiting counts for, so that none waits for nothing. */
  private static final double WAITING = 2e-4;

  private static final double ROUNDING = 1e-12;

  private final LinearProgram program;
  private final Periods periods;
  private final Servers servers;
  private final Tariff tariff;
  private final int[] rows;
  private final int[] onAwake;
  private final int[] onWoken;

  /** {@code fixed} are the busy processors that the program cannot move. */
  Demand(Frame frame, Servers servers, double[] fixed) {
    this.program = frame.program();
    this.periods = frame.periods();
    this.servers = servers;
    this.tariff = frame.tariff();
    this.rows = new int[periods.count()];
    this.onAwake = new int[periods.count()];
    this.onWoken = new int[periods.count()];
    int alwaysOn = servers.alwaysOn() * servers.processorsEach();
    for (int period = 0; period < rows.length; period++) {
      rows[period] = program.row(rise(fixed, period), rise(fixed, period));
    }
    for (int period = 0; period < rows.length; period++) {
      onAwake[period] = program.variable(0, alwaysOn, 0);
      onWoken[period] = program.variable(0, servers.processors() - alwaysOn, 0);
      double penalty = OVERBOOKING * servers.kwPerProcessor() * periods.hours(period);
      for (int part :
          new int[] {onAwake[period], onWoken[period], program.variable(0, UNBOUNDED, penalty)}) {
        program.put(rows[period], part, 1);
        if (period + 1 < rows.length) {
          program.put(rows[period + 1], part, -1);
        }
      }
    }
  }

  /**
   * A variable for how much of some work starts in a period.
   *
   * @param busy what one of it keeps busy, as {@link Work#from} gives it
   */
  int start(int period, double[] busy) {
    double hours = busy[periods.count()];
    double after = hours * tariff.afterwards();
    for (int other = 0; other < periods.count(); other++) {
      hours += busy[other] * periods.hours(other);
    }
    double waited = (periods.start(period) - periods.start(0)) / 3600.0;
    double cost = (after + WAITING * waited * hours) * servers.kwPerProcessor();
    int variable = program.variable(0, UNBOUNDED, cost);
    for (int other = period; other < periods.count(); other++) {
      if (Math.abs(rise(busy, other)) > ROUNDING) {
        program.put(rows[other], variable, -rise(busy, other));
      }
    }
    return variable;
  }

  /** What the servers draw with no job. */
  double restKw() {
    return servers.kw(0, servers.alwaysOn());
  }

  /** Takes what the jobs draw in a period from a row of kW. */
  void draw(int row, int period) {
    double awakeKw = (servers.busyWatts() - servers.idleWatts()) / servers.processorsEach() / 1000;
    program.put(row, onAwake[period], -awakeKw);
    program.put(row, onWoken[period], -servers.kwPerProcessor());
  }

  /** A row holds the rise from the period before, so that a long run touches few of them. */
  private static double rise(double[] busy, int period) {
    return busy[period] - (period == 0 ? 0 : busy[period - 1]);
  }
}
