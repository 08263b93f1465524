package dev.trimtab.connectors.store;

import dev.trimtab.connectors.store.StoredObservation.State;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The observations of each run of {@code preprocess-observation}. */
public final class StoredObservations {
  private record Tags(Map<String, String> values) {}

  private final Sql sql;

  StoredObservations(Sql sql) {
    this.sql = sql;
  }

  public void add(String id, String runId, int position, String work, Map<String, String> tags) {
    sql.update(
        "insert into trimtab_observation (id, run_id, position, state, work, tags)"
            + " values (?, ?, ?, 'WAITING', ?, ?)",
        id,
        runId,
        position,
        work,
        Json.write(new Tags(tags)));
  }

  public Optional<StoredObservation> find(String id) {
    return sql.find(StoredObservation.class, "select * from trimtab_observation where id = ?", id);
  }

  public List<StoredObservation> ofRun(String runId) {
    return sql.list(
        StoredObservation.class,
        "select * from trimtab_observation where run_id = ? order by position",
        runId);
  }

  public int count(String runId) {
    return sql.count("select count(*) from trimtab_observation where run_id = ?", runId);
  }

  /** The header values that tell the kind of work. */
  public Map<String, String> tags(String id) {
    return tagsWhere("id = ?", id).get(0);
  }

  /** The tags of each observation that waits for a worker, or is in the hands of one. */
  public List<Map<String, String>> waitingTags() {
    return tagsWhere("state = ?", State.WAITING);
  }

  public void handBack(String id, String attempt) {
    sql.update(
        "update trimtab_observation set state = 'CALIBRATED', attempt = ? where id = ?",
        attempt,
        id);
  }

  public void setFindings(String id, State state, String findings) {
    sql.update(
        "update trimtab_observation set state = ?, findings = ? where id = ?", state, findings, id);
  }

  /** Forgets the last attempt. */
  public void redo(String id, String work) {
    sql.update(
        "update trimtab_observation set state = 'WAITING', work = ?, attempt = null,"
            + " findings = null where id = ?",
        work,
        id);
  }

  public void review(String id, State state, String reviewer, String reason) {
    sql.update(
        "update trimtab_observation set state = ?, reviewer = ?, reason = ? where id = ?",
        state,
        reviewer,
        reason,
        id);
  }

  public void publish(String id, String output) {
    sql.update(
        "update trimtab_observation set state = 'PUBLISHED', output = ? where id = ?", output, id);
  }

  public void fail(String id, String reason) {
    sql.update(
        "update trimtab_observation set state = 'FAILED', reason = ? where id = ?", reason, id);
  }

  /** Ends those of a run that have not ended. */
  public void cancel(String runId, String reason) {
    sql.update(
        "update trimtab_observation set state = 'CANCELLED', reason = ? where run_id = ?"
            + " and state in ('WAITING', 'CALIBRATED', 'DOUBTFUL', 'ACCEPTED')",
        reason,
        runId);
  }

  private List<Map<String, String>> tagsWhere(String condition, Object argument) {
    return sql
        .list(String.class, "select tags from trimtab_observation where " + condition, argument)
        .stream()
        .map(json -> Json.read(json, Tags.class).values())
        .toList();
  }
}
