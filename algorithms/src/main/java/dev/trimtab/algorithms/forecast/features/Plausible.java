package dev.trimtab.algorithms.forecast.features;

/**
 * The range that a load's next values can be expected in: where it is now, and wherever it has been
 * more than once. One huge spike inflates a model's scale for days, and its smallest slip with it.
 */
record Plausible(double low, double high, double usualMove, boolean hasJustJumped) {
  /** How many usual moves a forecast may go beyond that, as a trend does. */
  private static final int MOVES_BEYOND = 4;

  private static final int DWARFED = 10;

  /** The values are by age, the newest first. */
  static Plausible of(double[] values) {
    double lowest = Double.MAX_VALUE;
    double highest = -Double.MAX_VALUE;
    double low = values[0];
    double high = values[0];
    for (double value : values) {
      low = Math.min(low, Math.max(lowest, value));
      high = Math.max(high, Math.min(highest, value));
      lowest = Math.min(lowest, value);
      highest = Math.max(highest, value);
    }
    double usualMove = usualMove(values);
    double beyond = MOVES_BEYOND * usualMove;
    return new Plausible(
        Math.max(0, low - beyond), high + beyond, usualMove, jump(values) > DWARFED * usualMove);
  }

  /**
   * Whether a scale measures one past jump rather than the load, so that no model can work on it.
   */
  boolean isDwarfedBy(double unit) {
    return !hasJustJumped && unit > DWARFED * usualMove;
  }

  double nearest(double forecast) {
    return Math.max(low, Math.min(high, forecast));
  }

  /** How far the newest value is from both before it. Coming back from a spike is no jump. */
  private static double jump(double[] values) {
    return values.length < 3
        ? 0
        : Math.min(Math.abs(values[0] - values[1]), Math.abs(values[0] - values[2]));
  }

  /** The mean move, without the two largest, which a spike makes on its way up and down. */
  private static double usualMove(double[] values) {
    double largest = 0;
    double second = 0;
    double rest = 0;
    for (int age = 1; age < values.length; age++) {
      double move = Math.abs(values[age] - values[age - 1]);
      rest += Math.min(move, second);
      second = Math.max(second, Math.min(move, largest));
      largest = Math.max(largest, move);
    }
    return rest / Math.max(1, values.length - 3);
  }
}
