package dev.trimtab.algorithms.forecast.grouping;

/** Loads are compared by their ratio, so that the largest few do not decide everything. */
final class Level {
  /** A millicore. Less is as good as idle, and for bytes or watts it is nothing. */
  private static final double IDLE = 0.001;

  private Level() {}

  static double of(double load) {
    return StrictMath.log(Math.max(0, load) + IDLE);
  }

  /** The load after its level has risen by so much. */
  static double moved(double load, double rise) {
    return Math.max(0, load + (load + IDLE) * Math.expm1(rise));
  }
}
