package dev.trimtab.algorithms.plan;

/** How much a planner may search or train. Counted in steps, so that a run repeats exactly. */
public record Budget(long steps, long seed) {
  public static final Budget DEFAULT = new Budget(100, 1);

  public Budget {
    if (steps < 1) {
      throw new IllegalArgumentException("A budget needs at least one step, got " + steps);
    }
  }
}
