package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.jobs.Finished;
import dev.trimtab.algorithms.jobs.Priors;
import dev.trimtab.algorithms.jobs.RunTimes;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one cluster's past jobs teach. Only those that succeeded tell how long a job takes. */
public final class JobHistory {
  /** One row. */
  public record Prior(String type, double secondsPerUnit) {}

  /** Whose jobs, of which type. */
  public record Owner(String requester, String type) {}

  /** Of one owner. Older ones would weigh next to nothing. */
  private static final int RECENT = 32;

  private final Sql sql;
  private final String cluster;

  JobHistory(Sql sql, String cluster) {
    this.sql = sql;
    this.cluster = cluster;
  }

  /** {@code configured} has, by type, the seconds for a unit of size until a job has ended. */
  public Priors priors(Map<String, Double> configured) {
    Map<String, Double> known = new HashMap<>(configured);
    sql.list(Prior.class, "select * from trimtab_job_prior where cluster = ?", cluster)
        .forEach(prior -> known.put(prior.type(), prior.secondsPerUnit()));
    return new Priors(known);
  }

  /** Moves the prior of its type. Call it in the transaction that ends the job. */
  public void learn(Finished finished, Map<String, Double> configured) {
    Priors priors = priors(configured);
    priors.learn(finished);
    String type = finished.job().type();
    Object[] prior = {priors.byType().get(type), cluster, type};
    if (!sql.update(
        "update trimtab_job_prior set seconds_per_unit = ? where cluster = ? and type = ?",
        prior)) {
      sql.update(
          "insert into trimtab_job_prior (seconds_per_unit, cluster, type) values (?, ?, ?)",
          prior);
    }
  }

  /** Knows the priors, and the recent jobs of all who have one of that type in the queue now. */
  public RunTimes runTimes(Map<String, Double> configured) {
    RunTimes runTimes = new RunTimes(priors(configured));
    for (Owner owner :
        sql.list(
            Owner.class,
            "select distinct requester, type from trimtab_job where cluster = ? and attended ="
                + " false",
            cluster)) {
      List<StoredJob> newestFirst = recent(owner);
      for (int i = newestFirst.size() - 1; i >= 0; i--) {
        newestFirst.get(i).finished().ifPresent(runTimes::learn);
      }
    }
    return runTimes;
  }

  /** The jobs that arrived since a cluster time and have run, however well. Oldest first. */
  public List<Finished> arrivals(Instant since) {
    return sql
        .list(
            StoredJob.class,
            "select * from trimtab_job where cluster = ? and arrived_at >= ?"
                + " order by arrived_at, position",
            cluster,
            since)
        .stream()
        .flatMap(job -> job.finished().stream())
        .toList();
  }

  /** The most seconds that a job without urgency, of those that came since, has waited for room. */
  public long longestWait(Instant since) {
    return sql.find(
            Long.class,
            "select waited_seconds from trimtab_job where cluster = ? and waited_seconds > 0 and"
                + " urgency = 0 and arrived_at >= ? order by cluster, waited_seconds desc limit 1",
            cluster,
            since)
        .orElse(0L);
  }

  /** Removes the jobs that ended before a cluster time. The priors stay. */
  public void deleteBefore(Instant time) {
    sql.update(
        "delete from trimtab_job where cluster = ? and attended = true and arrived_at < ?"
            + " and ended_at < ?",
        cluster,
        time,
        time);
  }

  /** H2 reads an index in order only if the sort names all its columns. */
  private List<StoredJob> recent(Owner owner) {
    return sql.list(
        StoredJob.class,
        "select * from trimtab_job where cluster = ? and requester = ? and type = ?"
            + " and state = 'SUCCEEDED' order by cluster, requester, type, state, ended_at desc"
            + " limit ?",
        cluster,
        owner.requester(),
        owner.type(),
        RECENT);
  }
}
