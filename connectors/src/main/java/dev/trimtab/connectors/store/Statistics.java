package dev.trimtab.connectors.store;

import java.util.List;

/** Counts and sums over everything that is stored. */
public final class Statistics {
  /** How many stored plans are in one state. */
  public record PlanCount(String cluster, String kind, PlanState state, int plans) {}

  private final Sql sql;

  Statistics(Sql sql) {
    this.sql = sql;
  }

  public List<PlanCount> planCounts() {
    return sql.list(
        PlanCount.class,
        "select cluster, kind, state, count(*) as plans from trimtab_plan"
            + " group by cluster, kind, state order by cluster, kind, state");
  }
}
