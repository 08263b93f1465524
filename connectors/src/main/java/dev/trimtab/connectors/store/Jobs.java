package dev.trimtab.connectors.store;

import static dev.trimtab.connectors.store.Sql.row;
import static dev.trimtab.connectors.store.Sql.text;
import static dev.trimtab.connectors.store.Sql.time;

import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.argument.ObjectArgument;

/**
 * The stored queues. A write that returns a boolean does nothing, and returns false, if the job is
 * no longer in the state that it needs.
 */
public final class Jobs {
  /** How many of a cluster's jobs are in one state, and when the first of them arrived. */
  public record Count(JobState state, int jobs, Instant oldest) {}

  private static final String QUEUED = " where id = ? and state in ('ASKING', 'WAITING')";
  private static final String OPEN = "('ASKING', 'WAITING', 'MATCHED', 'SUBMITTED', 'RUNNING')";
  private static final String UNATTENDED =
      " from trimtab_job where cluster = ? and attended = false";

  private final Sql sql;

  Jobs(Sql sql) {
    this.sql = sql;
  }

  public void add(JobTicket order, Optional<Instant> notBefore) {
    sql.update(
        """
        insert into trimtab_job (id, cluster, requester, type, size, parameters, urgency, deadline,
          method, asked_processors, asked_seconds, mebibytes, may_wait, scaling, arrived_at,
          not_before, processors, state)
        values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'WAITING')\
        """,
        order.id(),
        order.cluster(),
        order.requester(),
        order.type(),
        order.size(),
        Json.write(order.parameters()),
        order.urgency(),
        time(order.deadline()),
        order.method(),
        order.askedProcessors(),
        order.askedSeconds(),
        order.mebibytes(),
        order.deferrable(),
        text(order.scaling().map(Json::write)),
        order.arrivedAt(),
        time(notBefore),
        order.askedProcessors());
  }

  public Optional<StoredJob> find(String id) {
    return sql.find(StoredJob.class, "select * from trimtab_job where id = ?", id);
  }

  /** Those that have not ended, in their order of arrival. */
  public List<StoredJob> open(String cluster) {
    return sql.list(
        StoredJob.class,
        "select *" + UNATTENDED + " and state in " + OPEN + " order by position",
        cluster);
  }

  /** The same, with those whose runs have yet to hear of their end. */
  public List<StoredJob> unattended(String cluster) {
    return sql.list(StoredJob.class, "select *" + UNATTENDED + " order by position", cluster);
  }

  /** Those that have left the queue or are to be cancelled, and have not ended. */
  public List<StoredJob> inFlight(String cluster) {
    return sql.list(
        StoredJob.class,
        "select *"
            + (UNATTENDED + " and state in " + OPEN)
            + " and (node is not null or cancellation is not null) order by position",
        cluster);
  }

  /** The ids of those whose runs have something to do: to ask a person, or to end. */
  public List<String> toTell(String cluster) {
    return sql.list(
        String.class,
        "select id"
            + UNATTENDED
            + " and (state = 'ASKING' or ended_at is not null) order by position",
        cluster);
  }

  public int countOpen(String cluster) {
    return sql.count("select count(*)" + UNATTENDED + " and state in " + OPEN, cluster);
  }

  /** Whether any job has arrived or changed since the dispatcher looked. */
  public boolean hasNews(String cluster) {
    return sql.find(
            String.class,
            "select id" + UNATTENDED + " and state = 'WAITING' and reason is null limit 1",
            cluster)
        .isPresent();
  }

  /** Of the jobs that have not ended. */
  public List<Count> counts(String cluster) {
    return sql.list(
        Count.class,
        "select state, count(*) as jobs, min(arrived_at) as oldest"
            + (UNATTENDED + " and state in " + OPEN + " group by state"),
        cluster);
  }

  /** Newest first. */
  public List<StoredJob> list(Optional<String> cluster, List<JobState> states, Page page) {
    return sql.list(
        StoredJob.class,
        "select * from trimtab_job where cluster = coalesce(?, cluster) and state = any(?)"
            + " order by position desc limit ? offset ?",
        text(cluster),
        states.stream().map(JobState::name).toArray(String[]::new),
        page.limit(),
        page.offset());
  }

  /** Makes a queued job wait until a cluster time, and then run on so many processors. */
  public boolean defer(String id, Instant notBefore, int processors) {
    return sql.update(
        "update trimtab_job set not_before = ?, processors = ?, ready_at = null, reason = null"
            + QUEUED,
        notBefore,
        processors,
        id);
  }

  /** Lets a queued job start at once, as it was asked for. */
  public boolean release(String id) {
    return sql.update(
        "update trimtab_job set not_before = null, processors = asked_processors, reason = null"
            + QUEUED,
        id);
  }

  /** Notes, by id, why jobs that are still waiting do so. */
  public void explain(Map<String, String> reasons) {
    sql.batch(
        "update trimtab_job set reason = ? where id = ? and state = 'WAITING'",
        reasons.entrySet(),
        reason -> row(reason.getValue(), reason.getKey()));
  }

  public void setReady(List<String> ids, Instant now) {
    sql.batch("update trimtab_job set ready_at = ? where id = ?", ids, id -> row(now, id));
  }

  /** From the state that it was read in. */
  public boolean move(StoredJob job, JobState to, Optional<String> reason) {
    return sql.update(
        "update trimtab_job set state = ?, reason = ? where id = ? and state = ?",
        to,
        text(reason),
        job.id(),
        job.state());
  }

  /** Notes that a person has approved a queued job. */
  public boolean admit(String id, String planId) {
    return sql.update(
        "update trimtab_job set state = 'WAITING', admitted_by = ?, reason = null" + QUEUED,
        planId,
        id);
  }

  /** Takes a waiting job out of the queue, unless it was deferred or rescaled since it was read. */
  public boolean match(StoredJob job, String node, Instant now) {
    return sql.update(
        "update trimtab_job set state = 'MATCHED', node = ?, waited_seconds = ?, reason = null"
            + " where id = ? and state = 'WAITING' and cancellation is null and processors = ?"
            + " and (not_before is null or not_before <= ?)",
        node,
        Duration.between(job.readyAt().orElse(now), now).toSeconds(),
        job.id(),
        job.processors(),
        now);
  }

  public void setPlan(String id, String planId) {
    sql.update("update trimtab_job set plan_id = ? where id = ?", planId, id);
  }

  /** Puts back a matched job that has no id in the batch system. It keeps its place. */
  public boolean requeue(String id) {
    return sql.update(
        "update trimtab_job set state = 'WAITING', node = null, plan_id = null, reason = null"
            + " where id = ? and state = 'MATCHED' and batch_id is null",
        id);
  }

  /** A job gets one id in its life, so it cannot run twice. */
  public boolean setBatchId(String id, String batchId) {
    return sql.update(
        "update trimtab_job set batch_id = ? where id = ? and state = 'MATCHED' and batch_id is"
            + " null",
        batchId,
        id);
  }

  public void setStart(String id, Instant startedAt, Optional<String> node) {
    sql.update(
        "update trimtab_job set started_at = ?, node = coalesce(?, node) where id = ?",
        startedAt,
        text(node),
        id);
  }

  /** Leaves it to the dispatcher to cancel a job that has not ended. The first cause counts. */
  public boolean askToCancel(String id, String cause) {
    return sql.update(
        "update trimtab_job set cancellation = ? where id = ? and cancellation is null and state in"
            + " "
            + OPEN,
        cause,
        id);
  }

  /** From the state that it was read in, and only if it has got no batch id since. */
  public boolean end(StoredJob job, JobEnd end) {
    return sql.update(
        "update trimtab_job set state = ?, reason = ?, ended_at = ?, exit_code = ?"
            + " where id = ? and state = ? and coalesce(batch_id, '') = ?",
        end.state(),
        end.reason(),
        end.at(),
        ObjectArgument.of(end.exitCode().orElse(null), Types.INTEGER),
        job.id(),
        job.state(),
        job.batchId().orElse(""));
  }

  /** Notes that an ended job's run has ended too. */
  public void setAttended(String id) {
    sql.update("update trimtab_job set attended = true where id = ? and ended_at is not null", id);
  }
}
