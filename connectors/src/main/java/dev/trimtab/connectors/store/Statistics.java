package dev.trimtab.connectors.store;

import java.util.Comparator;
import java.util.List;

/** Counts and sums over everything that is stored. */
public final class Statistics {
  /** How many stored plans are in one state. */
  public record PlanCount(String cluster, String kind, PlanState state, int plans) {}

  private final Sql sql;

  Statistics(Sql sql) {
    this.sql = sql;
  }

  public SavingTotals savings() {
    return new SavingTotals(sql);
  }

  /** Newest first. */
  public List<Rollback> rollbacks(Page page) {
    return sql.list(
        Rollback.class,
        """
        select recorded_at, cluster, plan_id, target, cast('undone' as varchar) as how, detail as why
        from trimtab_ledger where event = 'action-undone'
        union all
        select a.started_at, p.cluster, p.id, a.target, 'reverted',
          a.why || ' Asked for by ' || p.requester || '.'
        from trimtab_plan p left join trimtab_action a on a.plan_id = p.id
        where p.reverts > '' and a.state in ('APPLIED', 'VERIFIED') and a.started_at is not null
        order by recorded_at desc, target limit ? offset ?\
        """,
        page.limit(),
        page.offset());
  }

  /** By state, in the order of a plan's life. */
  public List<PlanCount> planCounts() {
    return sql
        .list(
            PlanCount.class,
            "select cluster, kind, state, count(*) as plans from trimtab_plan"
                + " group by cluster, kind, state order by cluster, kind")
        .stream()
        .sorted(Comparator.comparing(PlanCount::state))
        .toList();
  }
}
