package dev.trimtab.delegates.loop.execution;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks again at the approved part, before the first wave. */
public record Rechecking(Loop loop) {
  public void recheck(Plan plan) {
    new Approvals(loop).requireUnchanged(plan);
    Store store = loop.store();
    List<JournalEntry> approved =
        store.journal().of(plan.id()).stream()
            .filter(e -> e.state() == ActionState.PENDING)
            .toList();
    Map<String, String> unsafe =
        loop.controls(plan).recheck(approved, plan.origin().observedAt()).stream()
            .collect(toMap(Skip::target, Skip::reason, (first, second) -> first));
    Logbook log = new Logbook(loop, plan);
    store.run(
        () -> {
          for (JournalEntry entry : approved) {
            Optional.ofNullable(unsafe.get(entry.target()))
                .ifPresent(reason -> log.skip(entry, reason));
          }
          store.plans().move(plan, PlanState.APPLYING, Optional.empty());
        });
  }
}
