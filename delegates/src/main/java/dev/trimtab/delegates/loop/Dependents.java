package dev.trimtab.delegates.loop;

import dev.trimtab.connectors.store.JournalEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which actions name another as their prerequisite. */
public final class Dependents {
  private final Map<Integer, List<JournalEntry>> byPrerequisite = new HashMap<>();

  public Dependents(List<JournalEntry> entries) {
    for (JournalEntry entry : entries) {
      for (int number : entry.action().prerequisites()) {
        byPrerequisite.computeIfAbsent(number, n -> new ArrayList<>()).add(entry);
      }
    }
  }

  public List<JournalEntry> of(JournalEntry entry) {
    return byPrerequisite.getOrDefault(entry.number(), List.of());
  }
}
