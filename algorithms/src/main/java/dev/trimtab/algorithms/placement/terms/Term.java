package dev.trimtab.algorithms.placement.terms;

/**
 * A cost, or how far a rule is broken, that depends on which containers are together. It starts
 * with no container placed, and is told of every arrival and departure.
 */
public interface Term {
  /** Returns the change in its value. The opposite sign takes the step back. */
  double step(int container, int host, int sign);

  /** Whether the step would break a rule further anywhere, whatever it would mend elsewhere. */
  default boolean worsens(int container, int host, int sign) {
    double change = step(container, host, sign);
    step(container, host, -sign);
    return change > 0;
  }

  /** False only if no step of the service's containers matters to it. */
  default boolean concerns(int service) {
    return true;
  }

  /** Whether arrivals can only raise it, and departures only lower it. */
  default boolean isCrowding() {
    return false;
  }

  /** Its value with no container placed. */
  default double whenEmpty() {
    return 0;
  }

  /** The most that any move of this container can lower a cost. A search skips hopeless moves. */
  default double mostGain(int container) {
    return 0;
  }
}
