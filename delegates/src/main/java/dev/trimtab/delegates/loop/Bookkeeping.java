package dev.trimtab.delegates.loop;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import java.util.List;
import java.util.Set;

/** Decides what of an ended plan goes into the running totals, so that nothing counts twice. */
record Bookkeeping(Loop loop) {
  void count(Plan plan, List<JournalEntry> entries) {
    // An action that never started is proposed again, and would make the same promise each time.
    List<JournalEntry> started = entries.stream().filter(e -> e.startedAt().isPresent()).toList();
    Set<String> neverRealised =
        plan.origin().reverts().stream()
            .flatMap(earlier -> loop.store().journal().of(earlier).stream())
            .filter(entry -> entry.realised().isEmpty())
            .map(JournalEntry::target)
            .collect(toSet());
    List<JournalEntry> realising =
        started.stream().filter(entry -> !neverRealised.contains(entry.target())).toList();
    loop.store()
        .statistics()
        .savings()
        .add(
            plan.cluster(),
            Balance.of(Totals.promised(started), Totals.realised(realising)),
            loop.now());
  }
}
