package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Saving;
import java.util.List;

/** What one action was to save, and what has come of it. */
public record Yield(ActionState state, List<Saving> promised, List<Saving> realised) {
  public static Yield of(JournalEntry entry) {
    return new Yield(entry.state(), entry.action().promised(), entry.realised());
  }
}
