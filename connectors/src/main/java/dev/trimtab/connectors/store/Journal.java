package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.row;
import static dev.trimtab.connectors.store.Sql.text;

import dev.trimtab.algorithms.plan.Saving;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** How far each action has come. */
public final class Journal {
  private static final String OF_CLUSTER =
      " from trimtab_action a join trimtab_plan p on p.id = a.plan_id where p.cluster = ? and ";

  private final Sql sql;

  Journal(Sql sql) {
    this.sql = sql;
  }

  /** All of a plan's actions, by number. */
  public List<JournalEntry> of(String planId) {
    return sql.list(
        JournalEntry.class,
        "select * from trimtab_action where plan_id = ? order by number",
        planId);
  }

  /** What a plan's totals need of its actions, which is far less to read than the actions. */
  public List<Yield> yields(String planId) {
    return sql.list(
        Yield.class,
        "select state, promised, realised from trimtab_action where plan_id = ? order by number",
        planId);
  }

  public Reversals reversals(String planId) {
    return new Reversals(
        sql.list(
            Reversal.class,
            """
            select a.target, a.state, a.plan_id, p.state as plan_state
            from trimtab_plan p join trimtab_action a on a.plan_id = p.id
            where p.reverts = ? and a.state in ('PENDING', 'APPLYING', 'APPLIED', 'VERIFIED')
            order by p.position, a.number\
            """,
            planId));
  }

  /** The wave that is being carried out, by number. */
  public List<JournalEntry> inHand(String planId) {
    return sql.list(
        JournalEntry.class,
        "select * from trimtab_action where plan_id = ? and in_hand = true order by number",
        planId);
  }

  /** Those of a plan's actions that have yet to start, by number. */
  public List<JournalEntry> pending(String planId) {
    return sql.list(
        JournalEntry.class,
        "select * from trimtab_action where plan_id = ? and state = 'PENDING' order by number",
        planId);
  }

  /** The same in all of a kind's open plans. */
  public List<JournalEntry> pending(String cluster, String kind) {
    return sql.list(
        JournalEntry.class,
        "select a.*"
            + OF_CLUSTER
            + "p.kind = ? and p.state in ('PROPOSED', 'APPROVED', 'APPLYING')"
            + " and a.state = 'PENDING'",
        cluster,
        kind);
  }

  /** Whether all that is left of a plan is in other people's hands. */
  public boolean onlyWaitsForPeople(String planId) {
    String open =
        "select count(*) from trimtab_action"
            + " where plan_id = ? and state in ('PENDING', 'APPLYING', 'APPLIED')";
    int awaited = sql.count(open + " and state <> 'PENDING' and handover = 'AWAITED'", planId);
    return awaited > 0 && awaited == sql.count(open, planId);
  }

  public JournalEntry get(String planId, int number) {
    return sql.find(
            JournalEntry.class,
            "select * from trimtab_action where plan_id = ? and number = ?",
            planId,
            number)
        .orElseThrow();
  }

  public Optional<JournalEntry> inHand(String planId, String target) {
    return sql.find(
        JournalEntry.class,
        "select * from trimtab_action where plan_id = ? and in_hand = true and target = ?",
        planId,
        target);
  }

  public int size(String planId) {
    return sql.count("select count(*) from trimtab_action where plan_id = ?", planId);
  }

  public boolean hasVerifiedWave(String planId) {
    return sql.count(
            "select count(*) from trimtab_action"
                + " where plan_id = ? and state = 'VERIFIED' and in_hand = false"
                + " and started_at is not null and unobserved = false",
            planId)
        > 0;
  }

  /** Trimtab's last two writes to each target since a cluster time, oldest first. */
  public List<JournalEntry> changedSince(String cluster, String kind, Instant since) {
    return sql.list(
        JournalEntry.class,
        "select * from (select a.*, row_number() over"
            + " (partition by a.target order by a.changed_at desc, p.position desc) as age"
            + OF_CLUSTER
            + "p.kind = ? and a.started_at is not null and a.changed_at >= ?) recent"
            + " where age <= 2 order by age desc",
        cluster,
        kind,
        since);
  }

  /** Of the plans of these kinds. */
  public int startsSince(String cluster, List<String> kinds, boolean disruptive, Instant since) {
    return sql.count(
        "select count(*)"
            + OF_CLUSTER
            + "p.kind = any(?) and a.started_at > ? and a.handover is null"
            + " and (a.disrupts is not null) = ?",
        cluster,
        kinds.toArray(String[]::new),
        since,
        disruptive);
  }

  /** In all of a cluster's plans, the actions that started after a wall time. */
  public List<JournalEntry> startedAfter(String cluster, Instant time) {
    return sql.list(
        JournalEntry.class, "select a.*" + OF_CLUSTER + "a.started_at > ?", cluster, time);
  }

  /** The actions and undos that a cluster is carrying out, in all its plans. */
  public List<JournalEntry> underWay(String cluster) {
    return sql.list(
        JournalEntry.class,
        "select a.*"
            + OF_CLUSTER
            + "p.state = 'APPLYING' and a.in_hand = true"
            + " and (a.state = 'APPLYING' or (a.state = 'APPLIED' and a.accepted = 'UNDO'))",
        cluster);
  }

  public boolean isDisrupting(String cluster, String service) {
    return sql.count(
            "select count(*)"
                + OF_CLUSTER
                + "a.state = 'APPLYING' and a.disrupts = ?"
                + " and (a.handover is null or a.handover = 'ARRIVED')",
            cluster,
            service)
        > 0;
  }

  public boolean hasFailedDisrupting(String planId, String service) {
    return sql.count(
            "select count(*) from trimtab_action"
                + " where plan_id = ? and disrupts = ? and failed_at is not null",
            planId,
            service)
        > 0;
  }

  /** How many changes to a target have {@linkplain JournalEntry#wasRefused been refused}. */
  public int refusalsSince(String cluster, String target, Instant since) {
    return sql.count(
        "select count(*)"
            + OF_CLUSTER
            + "a.target = ? and a.failed_at > ? and a.accepted is null and a.changed_at is null",
        cluster,
        target,
        since);
  }

  /** A kind's actions that were started, and have failed since a wall time. */
  public List<JournalEntry> failedSince(String cluster, String kind, Instant since) {
    return sql.list(
        JournalEntry.class,
        "select a.*"
            + OF_CLUSTER
            + "p.kind = ? and a.state = 'FAILED' and a.started_at is not null and a.failed_at > ?",
        cluster,
        kind,
        since);
  }

  /** For each pair of states, a kind's newest change between them that is in place. */
  public List<Success> successesSince(String cluster, String kind, Instant since) {
    return sql.list(
        Success.class,
        "select a.before_text, a.after_text, max(a.started_at) as started_at"
            + OF_CLUSTER
            + "p.kind = ? and a.state in ('APPLIED', 'VERIFIED') and a.started_at > ?"
            + " group by a.before_text, a.after_text",
        cluster,
        kind,
        since);
  }

  /** In all clusters, but for the plans of these kinds. */
  public Toll tollSince(Instant since, List<String> except) {
    return toll(
        " and not exists (select 1 from trimtab_plan p where p.id = plan_id and p.kind = any(?))",
        since,
        except.toArray(String[]::new));
  }

  public Toll tollSince(Instant since, String planId) {
    return toll(" and plan_id = ?", since, planId);
  }

  /** Returns false if the action is no longer in the state that it was read in. */
  public boolean move(JournalEntry entry, ActionState to, Optional<String> reason) {
    return sql.update(
        "update trimtab_action set state = ?, reason = ?"
            + " where plan_id = ? and number = ? and state = ?",
        to,
        text(reason),
        entry.planId(),
        entry.number(),
        entry.state());
  }

  public void skipPending(String planId, String reason) {
    sql.update(
        "update trimtab_action set state = 'SKIPPED', reason = ?"
            + " where plan_id = ? and state = 'PENDING'",
        reason,
        planId);
  }

  public void takeInHand(Collection<JournalEntry> wave) {
    sql.batch(
        "update trimtab_action set in_hand = true where plan_id = ? and number = ?",
        wave,
        entry -> row(entry.planId(), entry.number()));
  }

  public void putDown(String planId) {
    sql.update(
        "update trimtab_action set in_hand = false where plan_id = ? and in_hand = true", planId);
  }

  public void putDown(JournalEntry entry) {
    set(entry, "in_hand", false);
  }

  public void setHandover(JournalEntry entry, JournalEntry.Handover handover) {
    set(entry, "handover", handover);
  }

  public void setStartedAt(JournalEntry entry, Instant time) {
    set(entry, "started_at", time);
  }

  public void setFailedAt(JournalEntry entry, Instant time) {
    set(entry, "failed_at", time);
  }

  /** Progress counts afresh from here. */
  public void setChangedAt(JournalEntry entry, Instant clusterTime) {
    sql.update(
        "update trimtab_action set changed_at = ?, reached = 0, reached_at = null"
            + " where plan_id = ? and number = ?",
        clusterTime,
        entry.planId(),
        entry.number());
  }

  public void setReached(JournalEntry entry, long reached, Instant clusterTime) {
    set(entry, "reached", reached);
    set(entry, "reached_at", clusterTime);
  }

  public void setBaseline(JournalEntry entry, String baseline) {
    set(entry, "baseline", baseline);
  }

  public void setProduct(JournalEntry entry, String product) {
    set(entry, "product", product);
  }

  public void setUnobserved(JournalEntry entry) {
    set(entry, "unobserved", true);
  }

  /** The call turned out to have changed nothing. */
  public void clearChangedAt(JournalEntry entry) {
    sql.update(
        "update trimtab_action set changed_at = null where plan_id = ? and number = ?",
        entry.planId(),
        entry.number());
  }

  public void setAccepted(JournalEntry entry, JournalEntry.Call call) {
    set(entry, "accepted", call);
  }

  public void setUndoCause(JournalEntry entry, Optional<String> cause) {
    set(entry, "undo_cause", text(cause));
  }

  /** For a promise of which a later plan makes a part again. */
  public void setPromised(JournalEntry entry, List<Saving> savings) {
    set(entry, "promised", Json.write(savings));
  }

  public void setRealised(JournalEntry entry, List<Saving> savings) {
    set(entry, "realised", Json.write(savings));
  }

  /** Returns false if harm is on record already. */
  public boolean noteLaterHarm(JournalEntry entry, String harm) {
    return sql.update(
        "update trimtab_action set later_harm = ?"
            + " where plan_id = ? and number = ? and later_harm is null",
        harm,
        entry.planId(),
        entry.number());
  }

  /** What is handed over is made when it arrives. */
  private Toll toll(String ofPlan, Object... values) {
    String count =
        "select count(*) from (select distinct plan_id, coalesce(disrupts, target) as what"
            + " from trimtab_action where %s > ?%s and started_at is not null"
            + " and changed_at is not null"
            + " and (handover is null or handover = 'ARRIVED' or failed_at is not null)) changes";
    return new Toll(
        sql.count(count.formatted("started_at", ofPlan), values),
        sql.count(count.formatted("failed_at", ofPlan), values));
  }

  private void set(JournalEntry entry, String column, Object value) {
    sql.update(
        "update trimtab_action set " + column + " = ? where plan_id = ? and number = ?",
        value,
        entry.planId(),
        entry.number());
  }
}
