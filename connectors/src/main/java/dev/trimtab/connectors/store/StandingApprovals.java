package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Standing approvals. Their scope and bounds never change. */
public final class StandingApprovals {
  private final Sql sql;

  StandingApprovals(Sql sql) {
    this.sql = sql;
  }

  public void request(
      Run run, Scope scope, StandingBounds bounds, String terms, Instant expiresAt) {
    sql.update(
        """
        insert into trimtab_standing (id, requester, kind, cluster, selection, max_shrink,
          max_growth, max_per_hour, ends_at, terms, expires_at, state)
        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'REQUESTED')\
        """,
        run.id(),
        run.requester(),
        scope.kind(),
        scope.cluster(),
        scope.selection(),
        bounds.maxShrink(),
        bounds.maxGrowth(),
        bounds.maxPerHour(),
        bounds.endsAt(),
        terms,
        expiresAt);
  }

  public Optional<StandingApproval> find(String id) {
    return sql.find(StandingApproval.class, "select * from trimtab_standing where id = ?", id);
  }

  /** Newest first. People ask for them one by one, so there are never many. */
  public List<StandingApproval> all() {
    return sql.list(
        StandingApproval.class, "select * from trimtab_standing order by position desc");
  }

  /** Names the approving group, once. */
  public void ask(String id, String group) {
    sql.update(
        "update trimtab_standing set approver_group = ? where id = ? and approver_group is null",
        group,
        id);
  }

  /** Returns false if it is no longer in the state that it was read in. */
  public boolean move(
      StandingApproval standing,
      StandingApproval.State to,
      Optional<String> approver,
      String reason) {
    return sql.update(
        "update trimtab_standing set state = ?, approver = ?, reason = ? where id = ? and state ="
            + " ?",
        to,
        text(approver),
        reason,
        standing.id(),
        standing.state());
  }
}
