package dev.trimtab.delegates.loop.planning;

import dev.trimtab.connectors.store.Plan;
import java.util.List;

/**
 * What a run's planning led to.
 *
 * @param reason why there is no plan
 * @param superseded plans whose approval tasks must now be withdrawn
 * @param feasible false if there is no plan because what was asked for cannot be done
 */
public record Outcome(List<Plan> plans, String reason, List<Plan> superseded, boolean feasible) {
  static Outcome nothing(String reason) {
    return new Outcome(List.of(), reason, List.of(), true);
  }

  static Outcome infeasible(String reason) {
    return new Outcome(List.of(), reason, List.of(), false);
  }
}
