package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.row;
import static dev.trimtab.connectors.store.Sql.text;

import dev.trimtab.algorithms.plan.Skip;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Plans and their states. */
public final class Plans {
  private final Sql sql;

  Plans(Sql sql) {
    this.sql = sql;
  }

  public Plan add(Draft draft, Instant now) {
    String id = UUID.randomUUID().toString();
    Origin origin = draft.origin();
    Scope scope = origin.scope();
    List<PlannedAction> actions = draft.actions();
    List<Skip> skipped = draft.skipped();
    sql.update(
        """
        insert into trimtab_plan (id, run_id, requester, kind, cluster, selection, namespace,
          method, tuning, reverts, observed_at, cool_down_seconds, forecast, standing_id, one_wave, summary,
          created_at, expires_at, state)
        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'PROPOSED')\
        """,
        id,
        origin.runId(),
        origin.requester(),
        scope.kind(),
        scope.cluster(),
        scope.selection(),
        text(origin.namespace()),
        origin.method(),
        origin.tuning(),
        text(origin.reverts()),
        origin.observedAt(),
        origin.coolDownSeconds(),
        text(origin.forecast()),
        text(draft.standingId()),
        draft.oneWave(),
        draft.summary(),
        now,
        draft.expiresAt());
    sql.batch(
        """
        insert into trimtab_action (plan_id, number, wave, prerequisites, target, before_json,
          after_json, before_text, after_text, why, grows, disrupts, promised, evidence, state)
        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'PENDING')\
        """,
        actions,
        a ->
            row(
                id,
                a.number(),
                a.wave(),
                Json.write(a.prerequisites()),
                a.target(),
                a.beforeJson(),
                a.afterJson(),
                a.beforeText(),
                a.afterText(),
                a.why(),
                a.grows(),
                text(a.disrupts()),
                Json.write(a.promised()),
                Json.write(a.evidence())));
    sql.batch(
        "insert into trimtab_skip (plan_id, position, target, reason) values (?, ?, ?, ?)",
        IntStream.range(0, skipped.size()).boxed().toList(),
        i -> row(id, i, skipped.get(i).target(), skipped.get(i).reason()));
    return find(id).orElseThrow();
  }

  public Optional<Plan> find(String id) {
    return sql.find(Plan.class, "select * from trimtab_plan where id = ?", id);
  }

  /** The plan as it stands, which nobody else can change until the transaction ends. */
  public Plan lock(String id) {
    return sql.find(Plan.class, "select * from trimtab_plan where id = ? for update", id)
        .orElseThrow();
  }

  public Optional<Plan> carriedOutBy(String instanceId) {
    return sql.find(Plan.class, "select * from trimtab_plan where instance_id = ?", instanceId);
  }

  /** Oldest first: the one under a standing approval, if any, and then the one for a person. */
  public List<Plan> ofRun(String runId) {
    return sql.list(
        Plan.class, "select * from trimtab_plan where run_id = ? order by position", runId);
  }

  /** How many actions a standing approval has covered after a cluster time. */
  public int actionsUnder(String standingId, Instant after) {
    return sql.count(
        "select count(*) from trimtab_action a join trimtab_plan p on p.id = a.plan_id"
            + " where p.standing_id = ? and p.observed_at > ? and a.state <> 'SKIPPED'",
        standingId,
        after);
  }

  /** The ended plans that a standing approval covered before a cluster time, oldest first. */
  public List<Plan> endedUnder(String standingId, Instant before) {
    return sql.list(
        Plan.class,
        "select * from trimtab_plan where standing_id = ? and observed_at < ?"
            + " and state not in ('PROPOSED', 'APPROVED', 'APPLYING') order by observed_at",
        standingId,
        before);
  }

  /** A requester's plans that expired or were superseded, and were made before a time. */
  public List<Plan> unanswered(String requester, Instant before) {
    return sql.list(
        Plan.class,
        "select * from trimtab_plan where requester = ? and created_at < ? and state in ('EXPIRED',"
            + " 'SUPERSEDED')",
        requester,
        before);
  }

  /** Removes an ended plan with all that refers to it, its ledger entries too. */
  public void delete(Plan plan) {
    for (String table : List.of("action", "skip", "overview", "attachment", "decision", "ledger")) {
      sql.update("delete from trimtab_" + table + " where plan_id = ?", plan.id());
    }
    sql.update("delete from trimtab_plan where id = ?", plan.id());
  }

  public List<Plan> open() {
    return sql.list(
        Plan.class,
        "select * from trimtab_plan where state in ('PROPOSED', 'APPROVED', 'APPLYING')");
  }

  /** Newest first. */
  public List<Plan> list(PlanFilter filter, Page page) {
    return sql.jdbi()
        .withHandle(
            handle ->
                handle
                    .createQuery(
                        """
                        select * from trimtab_plan
                        where cluster = coalesce(:cluster, cluster)
                          and state = coalesce(:state, state)
                          and coalesce(:instance, run_id) in (run_id, instance_id)
                          and (requester = coalesce(:user, requester)
                            or approver_group = any(:groups))
                        order by position desc limit :limit offset :offset\
                        """)
                    .bind("cluster", text(filter.cluster()))
                    .bind("state", text(filter.state().map(PlanState::name)))
                    .bind("instance", text(filter.instanceId()))
                    .bind("user", text(filter.party().map(PlanFilter.Party::user)))
                    .bindArray(
                        "groups",
                        String.class,
                        filter.party().map(PlanFilter.Party::groups).orElse(List.of()))
                    .bindMethods(page)
                    .mapTo(Plan.class)
                    .list());
  }

  /** The newest plans with more changes in place than later plans have taken back. */
  public List<Plan> revertible(int most) {
    return sql.list(
        Plan.class,
        """
        select * from trimtab_plan p
        where state in ('APPLYING', 'VERIFIED', 'PARTLY_APPLIED')
          and (select count(*) from trimtab_action a
               where a.plan_id = p.id and a.started_at is not null
                 and (a.state in ('APPLIED', 'VERIFIED')
                   or a.state = 'FAILED' and a.changed_at is not null))
            > (select count(*) from trimtab_plan r join trimtab_action b on b.plan_id = r.id
               where r.reverts = p.id and b.state = 'VERIFIED')
        order by position desc limit ?\
        """,
        most);
  }

  public List<Skip> skipped(String id) {
    return sql.list(
        Skip.class, "select * from trimtab_skip where plan_id = ? order by position", id);
  }

  /** Ties a plan to one process instance of the run that made it, once. */
  public boolean handTo(String id, String runId, String instanceId) {
    return sql.update(
        "update trimtab_plan set instance_id = ?"
            + " where id = ? and run_id = ? and instance_id is null",
        instanceId,
        id,
        runId);
  }

  /** Names the approving group, once. */
  public void ask(String id, String group) {
    sql.update(
        "update trimtab_plan set approver_group = ? where id = ? and approver_group is null",
        group,
        id);
  }

  /** Returns false if the plan is no longer in the state that it was read in. */
  public boolean move(Plan plan, PlanState to, Optional<String> reason) {
    return sql.update(
        "update trimtab_plan set state = ?, reason = ? where id = ? and state = ?",
        to,
        text(reason),
        plan.id(),
        plan.state());
  }
}
