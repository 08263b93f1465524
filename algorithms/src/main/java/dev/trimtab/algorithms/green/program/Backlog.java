package dev.trimtab.algorithms.green.program;

/** Rows that hold a queue to its times: of its starts in turn, enough and not too much is done. */
final class Backlog {
  private Backlog() {}

  /**
   * There is a row only where a bound can bind, so a queue of one job has one.
   *
   * @param least for each variable, what it and those before it must add up to; it never falls
   * @param most what they may add up to; it never falls either
   */
  static void hold(LinearProgram program, int[] starts, double[] least, double[] most) {
    int first = 0;
    int before = -1;
    for (int i = 0; i < starts.length; i++) {
      boolean falls = least[i] > (i == 0 ? 0 : least[i - 1]);
      if (falls || i == starts.length - 1 || most[i + 1] > most[i]) {
        int row = program.row(0, 0);
        for (; first <= i; first++) {
          program.put(row, starts[first], 1);
        }
        if (before >= 0) {
          program.put(row, before, 1);
        }
        before = program.variable(Math.min(least[i], most[i]), most[i], 0);
        program.put(row, before, -1);
      }
    }
  }
}
