package dev.trimtab.delegates.loop;

import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Ledger;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Writes the ledger. Call it in the transaction of the thing that it records. */
public record Recorder(Ledger ledger, InstantSource wall) {
  /** The actor of whatever no person did. */
  public static final String TRIMTAB = "trimtab";

  public void plan(
      Plan plan, PlanState reached, String actor, String detail, List<JournalEntry> entries) {
    plan(
        plan,
        reached,
        actor,
        detail,
        new Bookkeeping(Totals.promised(entries), Totals.realised(entries)));
  }

  void plan(Plan plan, PlanState reached, String actor, String detail, Bookkeeping counted) {
    plan(plan, "plan-" + reached, actor, detail, counted);
  }

  void plan(Plan plan, String event, String actor, String detail, Bookkeeping counted) {
    ledger.add(
        new LedgerEntry(
            wall.instant(),
            actor,
            event,
            Optional.of(plan.cluster()),
            Optional.of(plan.id()),
            Optional.empty(),
            detail,
            counted.promised(),
            counted.realised()));
  }

  public void action(Plan plan, JournalEntry entry, String event, String detail) {
    ledger.add(
        new LedgerEntry(
            wall.instant(),
            TRIMTAB,
            event,
            Optional.of(plan.cluster()),
            Optional.of(plan.id()),
            Optional.of(entry.target()),
            detail,
            List.of(),
            List.of()));
  }

  public void event(String actor, String event, String detail) {
    event(actor, event, Optional.empty(), detail);
  }

  public void event(String actor, String event, Optional<String> cluster, String detail) {
    ledger.add(
        new LedgerEntry(
            wall.instant(),
            actor,
            event,
            cluster,
            Optional.empty(),
            Optional.empty(),
            detail,
            List.of(),
            List.of()));
  }
}
