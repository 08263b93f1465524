package dev.trimtab.delegates.loop.execution;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Looks again at the approved part: as a whole at first, and at each action when its turn comes.
 */
public record Rechecking(Loop loop) {
  public void recheck(Plan plan) {
    new Approvals(loop).requireUnchanged(plan);
    Store store = loop.store();
    skip(plan, store.journal().pending(plan.id()), loop.controls(plan)::recheck);
    List<JournalEntry> forPeople =
        loop.controls(plan).toHandOver(store.journal().pending(plan.id()));
    store.run(
        () -> {
          forPeople.forEach(
              entry -> store.journal().setHandover(entry, JournalEntry.Handover.AWAITED));
          store.plans().move(plan, PlanState.APPLYING, Optional.empty());
        });
  }

  /** Returns the numbers of those that are still safe. */
  Set<Integer> skipUnsafe(Plan plan, List<JournalEntry> due) {
    return skip(plan, due, loop.controls(plan)::recheckAtTurn);
  }

  private Set<Integer> skip(
      Plan plan,
      List<JournalEntry> entries,
      BiFunction<List<JournalEntry>, Instant, List<Skip>> check) {
    if (entries.isEmpty()) {
      return Set.of();
    }
    Map<String, String> unsafe =
        check.apply(entries, plan.origin().observedAt()).stream()
            .collect(toMap(Skip::target, Skip::reason, (first, second) -> first));
    Set<Integer> safe = new HashSet<>();
    for (JournalEntry entry : entries) {
      Optional.ofNullable(unsafe.get(entry.target()))
          .ifPresentOrElse(
              reason -> new Logbook(loop, plan).skip(entry, reason),
              () -> safe.add(entry.number()));
    }
    return safe;
  }
}
