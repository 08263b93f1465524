package dev.trimtab.connectors.store;

import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Which plan is changing which target. Take {@link Store.Turn#APPLY} before locking. */
public final class Locks {
  /** One row. */
  public record Lock(String target, String planId) {}

  private final Sql sql;

  Locks(Sql sql) {
    this.sql = sql;
  }

  public Optional<String> holder(String cluster, String target) {
    return sql.find(
        String.class,
        "select plan_id from trimtab_lock where cluster = ? and target = ?",
        cluster,
        target);
  }

  /** The id of the plan that holds each of a cluster's locked targets. */
  public NavigableMap<String, String> holders(String cluster) {
    NavigableMap<String, String> holders = new TreeMap<>();
    sql.list(Lock.class, "select target, plan_id from trimtab_lock where cluster = ?", cluster)
        .forEach(lock -> holders.put(lock.target(), lock.planId()));
    return holders;
  }

  public void lock(Plan plan, String target) {
    sql.update(
        "insert into trimtab_lock (cluster, target, plan_id) values (?, ?, ?)",
        plan.cluster(),
        target,
        plan.id());
  }

  public void handOver(Plan plan, String target) {
    sql.update(
        "update trimtab_lock set plan_id = ? where cluster = ? and target = ?",
        plan.id(),
        plan.cluster(),
        target);
  }

  public void free(Plan plan, String target) {
    sql.update("delete from trimtab_lock where plan_id = ? and target = ?", plan.id(), target);
  }

  public void free(Plan plan) {
    sql.update("delete from trimtab_lock where plan_id = ?", plan.id());
  }
}
