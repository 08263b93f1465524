package dev.trimtab.connectors.store;

import dev.trimtab.connectors.load.LoadReport;
import dev.trimtab.connectors.load.MeasuredLoad;
import dev.trimtab.connectors.load.MeasuredLoad.Sample;
import java.time.Instant;
import java.util.Optional;

/** What the workers have reported. A worker writes only its own rows, one report at a time. */
public final class WorkerLoads {
  /** A row as it is read. */
  public record Row(long slot, String report) {
    Sample sample() {
      return new Sample(slot, Json.read(report, LoadReport.class));
    }
  }

  private final Sql sql;

  WorkerLoads(Sql sql) {
    this.sql = sql;
  }

  /** Adds the report to its worker's sample for this time. Returns whether that is a new one. */
  public boolean add(String cluster, Instant time, LoadReport report) {
    long slot = Math.floorDiv(time.getEpochSecond(), Sample.SECONDS) * Sample.SECONDS;
    Optional<Row> earlier =
        sql.find(
            Row.class,
            "select slot, report from trimtab_worker_load"
                + " where cluster = ? and slot = ? and worker = ?",
            cluster,
            slot,
            report.worker());
    sql.update(
        earlier.isPresent()
            ? "update trimtab_worker_load set report = ? where cluster = ? and slot = ? and worker"
                + " = ?"
            : "insert into trimtab_worker_load (report, cluster, slot, worker) values (?, ?, ?, ?)",
        Json.write(earlier.map(row -> row.sample().report().plus(report)).orElse(report)),
        cluster,
        slot,
        report.worker());
    return earlier.isEmpty();
  }

  /** The samples that start from {@code from} up to but not including {@code to}. */
  public MeasuredLoad between(String cluster, Instant from, Instant to) {
    return new MeasuredLoad(
        sql
            .list(
                Row.class,
                "select slot, report from trimtab_worker_load"
                    + " where cluster = ? and slot >= ? and slot < ? order by slot, worker",
                cluster,
                from.getEpochSecond(),
                to.getEpochSecond())
            .stream()
            .map(Row::sample)
            .toList());
  }

  public void deleteBefore(String cluster, Instant time) {
    sql.update(
        "delete from trimtab_worker_load where cluster = ? and slot < ?",
        cluster,
        time.getEpochSecond());
  }
}
