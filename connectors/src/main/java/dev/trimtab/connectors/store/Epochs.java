package dev.trimtab.connectors.store;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.connectors.store.StoredEpoch.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Green epochs, and the leave that each has. */
public final class Epochs {
  /** One row. */
  public record Leave(String target, String terms) {}

  private final Sql sql;

  Epochs(Sql sql) {
    this.sql = sql;
  }

  public void add(EpochTerm term, Run run) {
    sql.update(
        "insert into trimtab_epoch (id, run_id, cluster, goal, method, observed_at, ends_at,"
            + " horizon, state) values (?, ?, ?, ?, ?, ?, ?, ?, 'PROPOSED')",
        term.id(),
        run.id(),
        run.cluster(),
        term.goal(),
        term.method(),
        term.observedAt(),
        term.endsAt(),
        term.horizon());
  }

  public Optional<StoredEpoch> find(String id) {
    return sql.find(StoredEpoch.class, "select * from trimtab_epoch where id = ?", id);
  }

  public Optional<StoredEpoch> ofRun(String runId) {
    return sql.find(StoredEpoch.class, "select * from trimtab_epoch where run_id = ?", runId);
  }

  /** Those that have not ended, oldest first. */
  public List<StoredEpoch> open(String cluster) {
    return sql.list(
        StoredEpoch.class,
        "select * from trimtab_epoch where cluster = ? and state in ('PROPOSED', 'READY',"
            + " 'IN_FORCE') order by observed_at",
        cluster);
  }

  public Optional<StoredEpoch> inForce(String cluster) {
    return open(cluster).stream().filter(epoch -> epoch.state() == State.IN_FORCE).findFirst();
  }

  /** Returns false if it is past being proposed. */
  public boolean setReady(String id) {
    return sql.update(
        "update trimtab_epoch set state = 'READY' where id = ? and state = 'PROPOSED'", id);
  }

  public void begin(String id, long now) {
    sql.update(
        "update trimtab_epoch set state = 'IN_FORCE', began_at = ? where id = ? and state ="
            + " 'READY'",
        now,
        id);
  }

  /** Its leave ends with it. Returns false if it had ended already. */
  public boolean end(String id) {
    revokeAll(id);
    return sql.update(
        "update trimtab_epoch set state = 'ENDED' where id = ? and state <> 'ENDED'", id);
  }

  public void setPlanned(String id, long now, int spare) {
    sql.update("update trimtab_epoch set planned_at = ?, spare = ? where id = ?", now, spare, id);
  }

  public void askForReplan(String id) {
    sql.update("update trimtab_epoch set planned_at = null where id = ?", id);
  }

  /** The terms by target. */
  public Map<String, String> leaves(String id) {
    return sql.list(Leave.class, "select * from trimtab_leave where epoch_id = ?", id).stream()
        .collect(toMap(Leave::target, Leave::terms));
  }

  public boolean hasLeave(String id, String target) {
    return sql.count(
            "select count(*) from trimtab_leave where epoch_id = ? and target = ?", id, target)
        > 0;
  }

  /** It takes the place of an earlier one for the same target. */
  public void grant(String id, String target, String terms) {
    revoke(id, target);
    sql.update(
        "insert into trimtab_leave (epoch_id, target, terms) values (?, ?, ?)", id, target, terms);
  }

  /** Returns whether there was one. */
  public boolean revoke(String id, String target) {
    askForReplan(id);
    return sql.update("delete from trimtab_leave where epoch_id = ? and target = ?", id, target);
  }

  /** Returns whether there were any. */
  public boolean revokeAll(String id) {
    return sql.update("delete from trimtab_leave where epoch_id = ?", id);
  }

  /** Removes those that have ended, and were planned before a time. */
  public void deleteBefore(String cluster, long time) {
    sql.update(
        "delete from trimtab_epoch where cluster = ? and state = 'ENDED' and observed_at < ?",
        cluster,
        time);
  }
}
