package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.text;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Who started what, and how it ended. */
public final class Runs {
  private final Sql sql;

  Runs(Sql sql) {
    this.sql = sql;
  }

  /** Fails if the business key is taken. */
  public void add(
      String id,
      String processKey,
      Optional<String> businessKey,
      String requester,
      String cluster,
      Instant now) {
    sql.update(
        "insert into trimtab_run (id, process_key, business_key, requester, cluster, started_at)"
            + " values (?, ?, ?, ?, ?, ?)",
        id,
        processKey,
        text(businessKey),
        requester,
        cluster,
        now);
  }

  public Optional<Run> find(String id) {
    return sql.find(Run.class, "select * from trimtab_run where id = ?", id);
  }

  public Optional<Run> withBusinessKey(String key) {
    return sql.find(Run.class, "select * from trimtab_run where business_key = ?", key);
  }

  public List<Run> open() {
    return sql.list(Run.class, "select * from trimtab_run where ended_at is null");
  }

  /** Whether its requester has since started the same process on the same cluster. */
  public boolean hasSuccessor(Run run) {
    return sql.count(
            "select count(*) from trimtab_run where requester = ? and process_key = ? and cluster ="
                + " ? and started_at > ?",
            run.requester(),
            run.processKey(),
            run.cluster(),
            run.startedAt())
        > 0;
  }

  /** Removes a requester's runs that ended before a time and have no plan. */
  public void deleteBare(String requester, Instant before) {
    sql.update(
        "delete from trimtab_run r where requester = ? and ended_at < ?"
            + " and not exists (select 1 from trimtab_plan p where p.run_id = r.id)",
        requester,
        before);
  }

  public void setWebhook(String id, String name) {
    sql.update("update trimtab_run set webhook = ? where id = ?", name, id);
  }

  /** Notes how a run stands that has work beyond its plans. Its ending takes the note's place. */
  public void explain(String id, String note) {
    sql.update("update trimtab_run set reason = ? where id = ? and ended_at is null", note, id);
  }

  /** The first ending counts. Returns whether this was it. */
  public boolean end(String id, boolean succeeded, String reason, Instant now) {
    return sql.update(
        "update trimtab_run set ended_at = ?, succeeded = ?, reason = ?"
            + " where id = ? and ended_at is null",
        now,
        succeeded,
        reason,
        id);
  }
}
