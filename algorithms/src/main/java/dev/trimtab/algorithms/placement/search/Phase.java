package dev.trimtab.algorithms.placement.search;

import java.util.Arrays;

/** The parts of a search, in their order. Only the middle ones may break a rule on the way. */
enum Phase {
  /** Takes lawful gains only, so that there is a fair result whatever follows. */
  OPENING(0.02),
  /** Cools slowly, while each fine follows how often its rule is broken. */
  ANNEALING(0.86),
  /** Fines only rise. */
  SETTLING(0.92),
  /** Cools fast and, once every rule is kept, breaks none again. */
  FREEZING(Double.POSITIVE_INFINITY);

  /** Temperatures, as multiples of what a random move changes. */
  private static final double HOTTEST = 1.5;

  private static final double COOLEST_START = 0.1;
  private static final double COLD = 0.005;
  private static final double FROZEN = 1e-6;

  /** With fewer steps for each container, a search starts cooler: it could not undo a melting. */
  private static final double STEPS_FOR_HOTTEST = 20_000;

  private final double end;

  Phase(double end) {
    this.end = end;
  }

  /** {@code spent} is the share of the effort that is used up. */
  static Phase at(double spent) {
    return Arrays.stream(values()).filter(phase -> spent < phase.end).findFirst().orElse(FREEZING);
  }

  double temperature(double spent, double stepsPerContainer) {
    double hot =
        Math.max(COOLEST_START, HOTTEST * Math.min(1, stepsPerContainer / STEPS_FOR_HOTTEST));
    return switch (this) {
      case OPENING -> 0;
      case ANNEALING, SETTLING -> between(hot, COLD, spent / SETTLING.end);
      case FREEZING -> between(COLD, FROZEN, (spent - SETTLING.end) / (1 - SETTLING.end));
    };
  }

  private static double between(double first, double last, double share) {
    return first * StrictMath.pow(last / first, share);
  }
}
