package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;

import java.util.Optional;

/** At most one decision for each plan, never changed. */
public final class Decisions {
  private final Sql sql;

  Decisions(Sql sql) {
    this.sql = sql;
  }

  public void add(Decision decision) {
    sql.update(
        "insert into trimtab_decision (plan_id, approver, approved, digest, comment, decided_at)"
            + " values (?, ?, ?, ?, ?, ?)",
        decision.planId(),
        decision.approver(),
        Json.write(decision.approved()),
        decision.digest(),
        text(decision.comment()),
        decision.decidedAt());
  }

  public Optional<Decision> on(String planId) {
    return sql.find(Decision.class, "select * from trimtab_decision where plan_id = ?", planId);
  }
}
