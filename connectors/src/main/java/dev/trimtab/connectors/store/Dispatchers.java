package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;

/** One row for each cluster's dispatcher, so that all nodes together have one. */
public final class Dispatchers {
  private final Sql sql;

  Dispatchers(Sql sql) {
    this.sql = sql;
  }

  /** Does nothing if the cluster has its row. Take {@link Store.Turn#SWEEP} first. */
  public void add(String cluster) {
    sql.update(
        "insert into trimtab_dispatcher (cluster, busy_until) select ?, ?"
            + " where not exists (select 1 from trimtab_dispatcher where cluster = ?)",
        cluster,
        Instant.EPOCH,
        cluster);
  }

  /** Returns whether the caller has it now: only if nobody has had it after {@code idleSince}. */
  public boolean hold(String cluster, Instant idleSince, Instant until) {
    return sql.update(
        "update trimtab_dispatcher set busy_until = ? where cluster = ? and busy_until <= ?",
        until,
        cluster,
        idleSince);
  }

  /** Ends or extends a hold. Returns false if it ran out, and another node has taken over. */
  public boolean moveHold(String cluster, Instant from, Instant to) {
    return sql.update(
        "update trimtab_dispatcher set busy_until = ? where cluster = ? and busy_until = ?",
        to,
        cluster,
        from);
  }

  /**
   * Defers the deferrable jobs that arrive from now on to a cluster time, so that a plan can find
   * them a better start. It lapses by itself, and empty ends it.
   */
  public void holdArrivals(String cluster, Optional<Instant> until) {
    sql.update(
        "update trimtab_dispatcher set arrivals_held_until = ? where cluster = ?",
        Sql.time(until),
        cluster);
  }

  public Optional<Instant> arrivalsHeldUntil(String cluster, Instant now) {
    return sql.find(
        Instant.class,
        "select arrivals_held_until from trimtab_dispatcher"
            + " where cluster = ? and arrivals_held_until > ?",
        cluster,
        now);
  }
}
