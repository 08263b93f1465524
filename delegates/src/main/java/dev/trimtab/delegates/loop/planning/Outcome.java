package dev.trimtab.delegates.loop.planning;

import dev.trimtab.connectors.store.Plan;
import java.util.List;

/**
 * What a run's planning led to.
 *
 * @param reason why there is no plan
 * @param superseded plans whose approval tasks must now be withdrawn
 */
public record Outcome(List<Plan> plans, String reason, List<Plan> superseded) {
  static Outcome nothing(String reason) {
    return new Outcome(List.of(), reason, List.of());
  }
}
