package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The lasting record, apart from the engine's history. Only daily totals ever replace entries. */
public final class Ledger {
  private static final int BATCH = 1000;

  private final Sql sql;

  Ledger(Sql sql) {
    this.sql = sql;
  }

  public void add(LedgerEntry entry) {
    sql.update(
        """
        insert into trimtab_ledger
          (recorded_at, actor, event, cluster, plan_id, target, detail, promised, realised)
        values (?, ?, ?, ?, ?, ?, ?, ?, ?)\
        """,
        entry.recordedAt(),
        entry.actor(),
        entry.event(),
        text(entry.cluster()),
        text(entry.planId()),
        text(entry.target()),
        entry.detail(),
        Json.write(entry.promised()),
        Json.write(entry.realised()));
  }

  /** Grows with each entry. */
  public long lastPosition() {
    return sql.find(Long.class, "select coalesce(max(position), 0) from trimtab_ledger")
        .orElseThrow();
  }

  /** The entries after one position, up to another, oldest first. */
  public List<LedgerEntry> between(long after, long last) {
    return sql.list(
        LedgerEntry.class,
        "select * from trimtab_ledger where position > ? and position <= ? order by position",
        after,
        last);
  }

  /** Every entry so far, oldest first. They are read a batch at a time, as the stream goes. */
  public Stream<LedgerEntry> all() {
    long last = lastPosition();
    return Stream.iterate(0L, after -> after < last, after -> after + BATCH)
        .flatMap(after -> between(after, Math.min(after + BATCH, last)).stream());
  }

  /** Newest first. */
  public List<LedgerEntry> list(Optional<String> planId, Page page) {
    String order = " order by position desc limit ? offset ?";
    return planId.isPresent()
        ? sql.list(
            LedgerEntry.class,
            "select * from trimtab_ledger where plan_id = ?" + order,
            planId.get(),
            page.limit(),
            page.offset())
        : sql.list(
            LedgerEntry.class, "select * from trimtab_ledger" + order, page.limit(), page.offset());
  }
}
