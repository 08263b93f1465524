package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;

/** What scrapers and clients ask often. No query reads the actions of old plans. */
public final class Activity {
  /** When a cluster's oldest plan that waits for an answer was made. */
  public record Waiting(String cluster, Instant since) {}

  /** How many actions are in one state. */
  public record ActionCount(String cluster, String kind, ActionState state, int actions) {}

  private final Sql sql;

  public Activity(DataSource source) {
    this.sql = new Sql(Columns.install(Jdbi.create(source)));
  }

  /** Newest first. A prefix that no id could have, such as a wildcard, finds none. */
  public List<String> planIdsStarting(String prefix) {
    return prefix.matches("[0-9a-fA-F-]+")
        ? sql.list(
            String.class,
            "select id from trimtab_plan where id like ? order by position desc",
            prefix.toLowerCase(Locale.ROOT) + "%")
        : List.of();
  }

  public List<Waiting> waiting() {
    return sql.list(
        Waiting.class,
        "select cluster, min(created_at) as since from trimtab_plan where state = 'PROPOSED'"
            + " group by cluster");
  }

  /** The actions of the plans that were made since then, or are still open. */
  public List<ActionCount> actionsSince(Instant time) {
    // An outer join, so that H2 starts from the plans.
    return sql.list(
        ActionCount.class,
        """
        select p.cluster, p.kind, a.state, count(*) as actions
        from trimtab_plan p left join trimtab_action a on a.plan_id = p.id
        where (p.created_at >= ? or p.state in ('PROPOSED', 'APPROVED', 'APPLYING'))
          and a.state is not null
        group by p.cluster, p.kind, a.state\
        """,
        time);
  }
}
