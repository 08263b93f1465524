package dev.trimtab.connectors.store;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What later plans have taken back of one plan, or are still to take back. */
public final class Reversals {
  private final Map<String, Reversal> byTarget = new LinkedHashMap<>();

  Reversals(List<Reversal> oldestFirst) {
    for (Reversal next : oldestFirst) {
      byTarget.merge(
          next.target(), next, (old, later) -> later.isDone() && !old.isDone() ? later : old);
    }
  }

  public Optional<Reversal> of(JournalEntry entry) {
    return Optional.ofNullable(byTarget.get(entry.target()));
  }

  /** One for each target. */
  public Collection<Reversal> all() {
    return Collections.unmodifiableCollection(byTarget.values());
  }

  public boolean leavesToRevert(JournalEntry entry) {
    return entry.wasApplied() && of(entry).isEmpty();
  }
}
