package dev.trimtab.algorithms.placement.terms;

/**
 * A cost, or how far a rule is broken, that depends on which containers are together. It starts
 * with no container placed, and is told of every arrival and departure.
 */
public interface Term {
  /** Returns the change in its value. The opposite sign takes the step back. */
  double step(int container, int host, int sign);

  /** Its value with no container placed. */
  default double whenEmpty() {
    return 0;
  }

  /** The most that any move of this container can lower a cost. A search skips hopeless moves. */
  default double mostGain(int container) {
    return 0;
  }
}
