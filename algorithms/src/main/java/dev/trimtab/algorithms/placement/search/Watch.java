package dev.trimtab.algorithms.placement.search;

import dev.trimtab.algorithms.placement.terms.RuleTerm;
import java.util.BitSet;

/**
 * Follows one rule from where a search starts, and fines new breaches of it. What was broken at the
 * start must not be traded for a new breach, so mending it earns nothing.
 */
final class Watch {
  private static final double RISE = 1.01;
  private static final double HURRY = 1.1;

  private final RuleTerm term;
  private final int[] start;

  /** Those that crowd a place at the start. In the rule's eyes they hold it even when they move. */
  private final BitSet culprits = new BitSet();

  /** Any other rule that starts broken bars every step that makes it worse. */
  private final boolean strict;

  private double breaches;
  private double fine;

  /** {@code placed} are the containers that matter to the term and have a host. */
  Watch(RuleTerm term, int[] placed, int[] start) {
    this.term = term;
    this.start = start;
    double broken = term.whenEmpty();
    for (int container : placed) {
      broken += term.step(container, start[container], 1);
    }
    strict = broken > 0 && !term.isCrowding();
    if (broken > 0 && term.isCrowding()) {
      for (int container : placed) {
        culprits.set(container, term.step(container, start[container], -1) < 0);
        term.step(container, start[container], 1);
      }
    }
  }

  /** Returns the change in fines, which is infinite if the move is barred. */
  double shift(int container, int from, int to) {
    if (strict) {
      return strictStep(container, from, -1) + strictStep(container, to, 1);
    }
    double change = step(container, from, -1) + step(container, to, 1);
    breaches += change;
    return fine * change;
  }

  boolean isKept() {
    return breaches == 0;
  }

  double fine() {
    return fine;
  }

  void setFine(double fine) {
    this.fine = fine;
  }

  /** Raises the fine if the rule is broken and, if lenient, lowers it to {@code least} if not. */
  void adapt(boolean lenient, double least) {
    if (!isKept()) {
      fine = Math.min(Lane.PROHIBITIVE, fine * (lenient ? RISE : HURRY));
    } else if (lenient) {
      fine = Math.max(least, fine / RISE);
    }
  }

  private double strictStep(int container, int host, int sign) {
    boolean barred = term.worsens(container, host, sign);
    term.step(container, host, sign);
    return barred ? Double.POSITIVE_INFINITY : 0;
  }

  private double step(int container, int host, int sign) {
    return host == start[container] && culprits.get(container)
        ? 0
        : term.step(container, host, sign);
  }
}
