package dev.trimtab.algorithms.placement.terms;

import java.util.stream.IntStream;

/** How far a rule is broken: 0 if it is kept. */
public interface RuleTerm extends Term {
  /** The services whose containers matter to it. It must not be told of the others. */
  IntStream services();

  /** Whether the step would break the rule further anywhere, whatever it would mend elsewhere. */
  default boolean worsens(int container, int host, int sign) {
    double change = step(container, host, sign);
    step(container, host, -sign);
    return change > 0;
  }

  /** Whether arrivals can only raise it, and departures only lower it. */
  default boolean isCrowding() {
    return false;
  }
}
