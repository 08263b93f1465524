package dev.trimtab.delegates.loop.planning;

import dev.trimtab.connectors.store.Plan;
import java.util.List;
import java.util.Optional;

/**
 * What a run's planning led to.
 *
 * @param reason why there is no plan, or the plan's summary
 * @param superseded plans whose approval tasks must now be withdrawn
 */
public record Outcome(Optional<Plan> plan, String reason, List<Plan> superseded) {
  static Outcome nothing(String reason) {
    return new Outcome(Optional.empty(), reason, List.of());
  }
}
