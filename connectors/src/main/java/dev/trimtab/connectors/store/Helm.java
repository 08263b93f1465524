package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;

import dev.trimtab.connectors.energy.BatteryControl.SetPoint;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Who steers one cluster's epochs now, and what they have put in place there. */
public final class Helm {
  private final Sql sql;
  private final String cluster;

  Helm(Sql sql, String cluster) {
    this.sql = sql;
    this.cluster = cluster;
  }

  /** Does nothing if the cluster has its row. Take {@link Store.Turn#PROPOSE} first. */
  public void setUp() {
    if (sql.count("select count(*) from trimtab_helm where cluster = ?", cluster) == 0) {
      sql.update(
          "insert into trimtab_helm (cluster, busy_until) values (?, ?)", cluster, Instant.EPOCH);
    }
  }

  /** Returns whether the caller has it now, to itself until that wall time. */
  public boolean take(Instant now, Instant until) {
    return sql.update(
        "update trimtab_helm set busy_until = ? where cluster = ? and busy_until <= ?",
        until,
        cluster,
        now);
  }

  /** Does nothing if the hold ran out and another node has taken over. */
  public void letGo(Instant heldUntil) {
    sql.update(
        "update trimtab_helm set busy_until = ? where cluster = ? and busy_until = ?",
        Instant.EPOCH,
        cluster,
        heldUntil);
  }

  /** Whether a leave has ended, and what was done under it has yet to be taken back. */
  public boolean isOwing() {
    return sql.count("select count(*) from trimtab_helm where cluster = ? and owing", cluster) > 0;
  }

  public void setOwing(boolean owing) {
    sql.update("update trimtab_helm set owing = ? where cluster = ?", owing, cluster);
  }

  /** The last one that may have reached the battery, unless that was released since. */
  public Optional<SetPoint> setPoint() {
    return sql.find(
            String.class,
            "select set_point from trimtab_helm where cluster = ? and set_point is not null",
            cluster)
        .map(json -> Json.read(json, SetPoint.class));
  }

  public void setSetPoint(Optional<SetPoint> setPoint) {
    sql.update(
        "update trimtab_helm set set_point = ? where cluster = ?",
        text(setPoint.map(Json::write)),
        cluster);
  }

  /** The nodes that Trimtab has put to sleep, by name. */
  public List<String> sleepers() {
    return sql.list(
        String.class, "select node from trimtab_sleeper where cluster = ? order by node", cluster);
  }

  public void addSleeper(String node) {
    removeSleeper(node);
    sql.update("insert into trimtab_sleeper (cluster, node) values (?, ?)", cluster, node);
  }

  public void removeSleeper(String node) {
    sql.update("delete from trimtab_sleeper where cluster = ? and node = ?", cluster, node);
  }

  /** Those of the jobs that have not been seen to end before a time. */
  public List<Deferral> deferrals(long endedSince) {
    return sql.list(
        Deferral.class,
        "select d.* from trimtab_deferral d left join trimtab_seen_job j"
            + " on j.cluster = d.cluster and j.target = d.target"
            + " where d.cluster = ? and (j.ended_at is null or j.ended_at >= ?"
            + " or j.arrived_at <> d.submit)",
        cluster,
        endedSince);
  }

  public Optional<Deferral> deferral(String target) {
    return sql.find(
        Deferral.class,
        "select * from trimtab_deferral where cluster = ? and target = ?",
        cluster,
        target);
  }

  public void put(Deferral one) {
    sql.update(
        "delete from trimtab_deferral where cluster = ? and target = ?", cluster, one.target());
    sql.update(
        "insert into trimtab_deferral (cluster, target, submit, own_start, start_at, previous,"
            + " overruled) values (?, ?, ?, ?, ?, ?, ?)",
        cluster,
        one.target(),
        one.submit(),
        one.ownStart(),
        one.startAt(),
        one.previous(),
        one.overruled());
  }
}
