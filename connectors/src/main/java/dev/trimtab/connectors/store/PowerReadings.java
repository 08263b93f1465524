package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.number;
import static dev.trimtab.connectors.store.Sql.row;
import static dev.trimtab.connectors.store.Sql.text;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * One cluster's watts. Times are in epoch seconds, and a range leaves out its end. Call {@link
 * #lock} before writing.
 */
public final class PowerReadings {
  /** A host keeps one reading for each period of this many seconds. */
  public static final long PERIOD = 300;

  /** A host's watts, and the cores that its VMs used then. */
  public record Row(
      String host, long readAt, double watts, String source, Optional<Double> cores) {}

  /** The last try at a host. It has either watts and a source, or a reason. */
  public record Attempt(
      String host,
      long triedAt,
      Optional<Double> watts,
      Optional<String> source,
      Optional<String> whyUnread) {}

  private final Sql sql;
  private final String cluster;

  PowerReadings(Sql sql, String cluster) {
    this.sql = sql;
    this.cluster = cluster;
  }

  /** The start of the period that holds the time. */
  public static long periodOf(long time) {
    return time - Math.floorMod(time, PERIOD);
  }

  public boolean isSetUp() {
    return sql.count("select count(*) from trimtab_power_claim where cluster = ?", cluster) > 0;
  }

  /** Makes the row that is locked and claimed. Take {@link Store.Turn#POWER} first. */
  public void setUp() {
    if (!isSetUp()) {
      sql.update(
          "insert into trimtab_power_claim (cluster, starts_at) values (?, ?)",
          cluster,
          Long.MIN_VALUE);
    }
  }

  /** Waits for this cluster's other writers, and holds them off until the transaction ends. */
  public void lock() {
    sql.list(
        String.class,
        "select cluster from trimtab_power_claim where cluster = ? for update",
        cluster);
  }

  /**
   * Whether the caller is the first to ask for this period. A claim to the next one counts, as
   * nodes' clocks differ. One further ahead does not: that clock was wrong.
   */
  public boolean claim(long period) {
    return sql.update(
        "update trimtab_power_claim set starts_at = ? where cluster = ? and starts_at not in (?,"
            + " ?)",
        period,
        cluster,
        period,
        period + PERIOD);
  }

  /** The rows of the periods that start in the range, oldest first. */
  public List<Row> between(long from, long to) {
    return sql.list(
        Row.class,
        "select host, read_at, watts, source, cores from trimtab_power_reading"
            + " where cluster = ? and starts_at >= ? and starts_at < ? order by cluster, starts_at",
        cluster,
        from,
        to);
  }

  /** Each row replaces the one that its host has in the same period. */
  public void put(Collection<Row> rows) {
    sql.batch(
        "delete from trimtab_power_reading where cluster = ? and starts_at = ? and host = ?",
        rows,
        one -> row(cluster, periodOf(one.readAt()), one.host()));
    sql.batch(
        "insert into trimtab_power_reading"
            + " (cluster, starts_at, host, read_at, watts, source, cores)"
            + " values (?, ?, ?, ?, ?, ?, ?)",
        rows,
        one ->
            row(
                cluster,
                periodOf(one.readAt()),
                one.host(),
                one.readAt(),
                one.watts(),
                one.source(),
                number(one.cores())));
  }

  public void deleteBefore(long time) {
    sql.update(
        "delete from trimtab_power_reading where cluster = ? and starts_at < ?", cluster, time);
  }

  /** One for each host that the cluster had at the last try, by name. */
  public List<Attempt> attempts() {
    return sql.list(
        Attempt.class, "select * from trimtab_power_host where cluster = ? order by host", cluster);
  }

  /** Forgets all other hosts. Their readings stay. */
  public void setAttempts(Collection<Attempt> attempts) {
    sql.update("delete from trimtab_power_host where cluster = ?", cluster);
    sql.batch(
        "insert into trimtab_power_host (cluster, host, tried_at, watts, source, why_unread)"
            + " values (?, ?, ?, ?, ?, ?)",
        attempts,
        one ->
            row(
                cluster,
                one.host(),
                one.triedAt(),
                number(one.watts()),
                text(one.source()),
                text(one.whyUnread())));
  }
}
