package dev.trimtab.algorithms.plan;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * Keeps a target out of plans for a while: it has just changed, or a change to it was declined.
 *
 * @param cause the start of a sentence, such as "Cooling down after a change"
 * @param includesGrowth whether growth has to wait too
 */
public record Hold(String target, Instant until, String cause, boolean includesGrowth) {
  /** Such as "Cooling down after a change, until 2024-05-01T18:00:00Z". */
  public String inWords() {
    return cause + ", until " + until.truncatedTo(ChronoUnit.SECONDS);
  }

  public static Hold coolDown(String target, Instant changedAt, LimitPolicy policy) {
    return new Hold(
        target, changedAt.plus(policy.coolDown()), "Cooling down after a change", false);
  }
}
