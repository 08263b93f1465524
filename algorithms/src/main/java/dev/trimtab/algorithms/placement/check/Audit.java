package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.ArrayList;
import java.util.List;

/** Follows one rule from step to step. */
interface Audit {
  /** Adds what the step would break, or break further, at its worst moment. */
  void inspect(Step step, List<Finding> findings);

  /** Takes the step as made. */
  default void advance(Step step) {}

  /** False if no move of this service can break the rule. */
  default boolean concerns(int service) {
    return true;
  }

  /** An audit for each of the cluster's rules, and for those that always hold. */
  static List<Audit> allOf(Cluster cluster) {
    Roster roster = new Roster(cluster);
    List<Audit> audits = new ArrayList<>();
    audits.add(new AccessAudit(roster));
    audits.add(new CapacityAudit(roster));
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.Conflict conflict) {
        audits.add(new ConflictAudit(roster, conflict));
      } else if (rule instanceof Rule.Interference interference) {
        audits.add(new InterferenceAudit(roster, interference));
      } else if (rule instanceof Rule.Spread spread) {
        audits.add(new SpreadAudit(roster, spread));
      } else if (rule instanceof Rule.Skew skew) {
        audits.add(new SkewAudit(roster, skew));
      } else if (rule instanceof Rule.CoLocation coLocation) {
        audits.add(new CoLocationAudit(roster, coLocation));
      }
    }
    return audits;
  }
}
