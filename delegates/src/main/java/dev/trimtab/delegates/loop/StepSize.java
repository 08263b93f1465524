package dev.trimtab.delegates.loop;

/** The most that a change takes from and adds to any one amount, as shares of what it was. */
public record StepSize(double shrink, double growth) {
  /** For a change that has no size, such as a move. */
  public static final StepSize NONE = new StepSize(0, 0);

  /** From 1000 to 250 shrinks by 0.75. Anything from zero grows without measure. */
  public static StepSize of(double before, double after) {
    return after == before
        ? NONE
        : new StepSize(Math.max(0, 1 - after / before), Math.max(0, after / before - 1));
  }

  public StepSize max(StepSize other) {
    return new StepSize(Math.max(shrink, other.shrink), Math.max(growth, other.growth));
  }
}
