package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Breach;

/** What a recheck says of a rule that an action would break. */
final class Breaches {
  private Breaches() {}

  static String inWords(Breach breach) {
    return "It would now break a rule (%s): %s.".formatted(breach.rule(), breach.detail());
  }
}
