package dev.trimtab.delegates.loop;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.Balance;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import java.util.List;
import java.util.Set;

/**
 * What of an ended plan counts, in the ledger and the running totals, so that none counts twice.
 */
public record Bookkeeping(List<Saving> promised, List<Saving> realised) {
  public static Bookkeeping of(Plan plan, List<JournalEntry> entries, Store store) {
    // An action that never started is proposed again, and would make the same promise each time.
    List<JournalEntry> started = entries.stream().filter(e -> e.startedAt().isPresent()).toList();
    Set<String> neverRealised =
        plan.origin().reverts().stream()
            .flatMap(earlier -> store.journal().of(earlier).stream())
            .filter(entry -> entry.realised().isEmpty())
            .map(JournalEntry::target)
            .collect(toSet());
    List<JournalEntry> realising =
        started.stream().filter(entry -> !neverRealised.contains(entry.target())).toList();
    return new Bookkeeping(Totals.promised(started), Totals.realised(realising));
  }

  List<Balance> balances() {
    return Balance.of(promised, realised);
  }
}
