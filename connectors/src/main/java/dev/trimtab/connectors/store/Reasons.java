package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.row;
import static dev.trimtab.connectors.store.Sql.text;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One row for each target that is being left alone, however often runs look at it. */
public final class Reasons {
  private final Sql sql;

  Reasons(Sql sql) {
    this.sql = sql;
  }

  /** Writes only what differs: from one five-minute run to the next, most reasons stay. */
  public void replace(Scope scope, Proposal<?> proposal, Instant now) {
    Set<Skip> known =
        Set.copyOf(
            sql.list(
                Skip.class,
                "select * from trimtab_reason where cluster = ? and kind = ?",
                scope.cluster(),
                scope.kind()));
    List<Skip> changed = proposal.skipped().stream().filter(skip -> !known.contains(skip)).toList();
    sql.batch(
        "delete from trimtab_reason where cluster = ? and kind = ? and target = ?",
        Stream.concat(
                proposal.actions().stream().map(Action::target), changed.stream().map(Skip::target))
            .toList(),
        target -> row(scope.cluster(), scope.kind(), target));
    sql.batch(
        "insert into trimtab_reason (cluster, kind, target, reason, noted_at) values (?, ?, ?, ?,"
            + " ?)",
        changed,
        skip -> row(scope.cluster(), scope.kind(), skip.target(), skip.reason(), now));
  }

  /** Newest first. */
  public List<TargetReason> list(Optional<String> cluster, Page page) {
    return sql.list(
        TargetReason.class,
        "select * from trimtab_reason where cluster = coalesce(?, cluster)"
            + " order by noted_at desc, cluster, kind, target limit ? offset ?",
        text(cluster),
        page.limit(),
        page.offset());
  }
}
