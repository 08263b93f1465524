package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.row;

import java.sql.Types;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.ObjectArgument;

/** What epochs have seen of one cluster's jobs and battery. Times are in epoch seconds. */
public final class Sightings {
  /** What the battery held. */
  public record Level(long readAt, double kwh) {}

  private static final String JOBS = "select * from trimtab_seen_job where cluster = ?";

  private final Sql sql;
  private final String cluster;

  Sightings(Sql sql, String cluster) {
    this.sql = sql;
    this.cluster = cluster;
  }

  /** Those that have not been seen to end. */
  public List<SeenJob> open() {
    return sql.list(SeenJob.class, JOBS + " and ended_at is null", cluster);
  }

  /** At most so many of those that ended since a time, the latest first. */
  public List<SeenJob> endedSince(long time, int most) {
    return sql.list(
        SeenJob.class,
        JOBS + " and ended_at >= ? order by ended_at desc, target limit ?",
        cluster,
        time,
        most);
  }

  /** Each takes the place of the one with its target. */
  public void put(Collection<SeenJob> jobs) {
    sql.batch(
        "delete from trimtab_seen_job where cluster = ? and target = ?",
        jobs,
        one -> row(cluster, one.target()));
    sql.batch(
        "insert into trimtab_seen_job (cluster, target, job, arrived_at, processors, started_at,"
            + " ended_at, succeeded) values (?, ?, ?, ?, ?, ?, ?, ?)",
        jobs,
        one ->
            row(
                cluster,
                one.target(),
                Json.write(one.job()),
                one.job().submit(),
                one.processors(),
                seconds(one.startedAt()),
                seconds(one.endedAt()),
                one.succeeded()));
  }

  /** Oldest first. */
  public List<Level> levelsSince(long time) {
    return sql.list(
        Level.class,
        "select * from trimtab_battery_level where cluster = ? and read_at >= ? order by read_at",
        cluster,
        time);
  }

  public void put(Level level) {
    sql.update(
        "delete from trimtab_battery_level where cluster = ? and read_at = ?",
        cluster,
        level.readAt());
    sql.update(
        "insert into trimtab_battery_level (cluster, read_at, kwh) values (?, ?, ?)",
        cluster,
        level.readAt(),
        level.kwh());
  }

  /** Removes the levels and the jobs that ended before a time, with those jobs' deferrals. */
  public void deleteBefore(long time) {
    sql.update(
        "delete from trimtab_battery_level where cluster = ? and read_at < ?", cluster, time);
    sql.update("delete from trimtab_seen_job where cluster = ? and ended_at < ?", cluster, time);
    sql.update(
        "delete from trimtab_deferral d where cluster = ? and start_at < ? and not exists"
            + " (select 1 from trimtab_seen_job j where j.cluster = d.cluster and j.target ="
            + " d.target)",
        cluster,
        time);
  }

  private static Argument seconds(Optional<Long> time) {
    return ObjectArgument.of(time.orElse(null), Types.BIGINT);
  }
}
