package dev.trimtab.connectors.store;

import java.sql.DatabaseMetaData;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/** The way to every table, and to transactions that span them. */
public final class Store {
  /** Work that only one node may do at a time. */
  public enum Turn {
    PROPOSE,
    APPLY,
    WATCH,
    SWEEP,
    SAMPLE,
    POWER
  }

  private final Jdbi jdbi;
  private final Consumer<Runnable> afterCommit;
  private final boolean buffersCommits;

  /** One object, so that a transaction which asks for it several times can run it once. */
  private final Runnable flush = this::flush;

  private Store(DataSource source, Consumer<Runnable> afterCommit) {
    this.jdbi = Columns.install(Jdbi.create(source));
    this.afterCommit = afterCommit;
    this.buffersCommits = jdbi.withHandle(Store::productName).equals("H2");
  }

  /** A store whose writes are on disk when they return, whatever becomes of the caller's work. */
  public static Store independent(DataSource source) {
    return new Store(source, Runnable::run);
  }

  /**
   * A store whose writes commit or roll back with the caller's transaction.
   *
   * @param source hands out that transaction's connection
   * @param afterCommit runs a task once that transaction has committed
   */
  public static Store joining(DataSource source, Consumer<Runnable> afterCommit) {
    return new Store(source, afterCommit);
  }

  /** Creates or upgrades the tables. They may share a schema with others. */
  public static void migrate(DataSource source) {
    Flyway.configure(Store.class.getClassLoader())
        .dataSource(source)
        .locations("classpath:dev/trimtab/migrations")
        .table("trimtab_schema_history")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .ignoreMigrationPatterns(new String[0])
        .load()
        .migrate();
  }

  /** Does all of the work or none of it, and lets the result survive a kill -9. */
  public <T> T write(Supplier<T> work) {
    boolean nested = jdbi.getHandleScope().get() != null;
    T result = jdbi.inTransaction(handle -> work.get());
    if (buffersCommits && !nested) {
      afterCommit.accept(flush);
    }
    return result;
  }

  /** All or none too, for frequent writes of which a kill -9 may lose the last second. */
  public <T> T writeUnflushed(Supplier<T> work) {
    return jdbi.inTransaction(handle -> work.get());
  }

  public void run(Runnable work) {
    write(
        () -> {
          work.run();
          return true;
        });
  }

  /** For work outside the database that must not happen until the caller's writes are on disk. */
  public void afterCommit(Runnable task) {
    afterCommit.accept(flush);
    afterCommit.accept(task);
  }

  /** Waits for the turn and keeps it until the transaction ends. */
  public void take(Turn turn) {
    jdbi.useHandle(
        handle ->
            handle
                .select("select name from trimtab_mutex where name = ? for update", turn)
                .mapTo(String.class)
                .one());
  }

  public Runs runs() {
    return new Runs(sql());
  }

  public Plans plans() {
    return new Plans(sql());
  }

  public Overviews overviews() {
    return new Overviews(sql());
  }

  public Journal journal() {
    return new Journal(sql());
  }

  public Decisions decisions() {
    return new Decisions(sql());
  }

  public Holds holds() {
    return new Holds(sql());
  }

  public Reasons reasons() {
    return new Reasons(sql());
  }

  public Locks locks() {
    return new Locks(sql());
  }

  public Pauses pauses() {
    return new Pauses(sql());
  }

  public DueTimes dueTimes() {
    return new DueTimes(sql());
  }

  public StandingApprovals standingApprovals() {
    return new StandingApprovals(sql());
  }

  public StoredModels models() {
    return new StoredModels(sql());
  }

  public StoredObservations observations() {
    return new StoredObservations(sql());
  }

  public Projects projects() {
    return new Projects(sql());
  }

  public Statistics statistics() {
    return new Statistics(sql());
  }

  public Outbox outbox() {
    return new Outbox(sql());
  }

  public WorkerLoads workerLoads() {
    return new WorkerLoads(sql());
  }

  public UsageSamples usageSamples(String cluster) {
    return new UsageSamples(sql(), cluster);
  }

  public PowerReadings powerReadings(String cluster) {
    return new PowerReadings(sql(), cluster);
  }

  public Jobs jobs() {
    return new Jobs(sql());
  }

  public JobHistory jobHistory(String cluster) {
    return new JobHistory(sql(), cluster);
  }

  public Dispatchers dispatchers() {
    return new Dispatchers(sql());
  }

  public Epochs epochs() {
    return new Epochs(sql());
  }

  public Helm helm(String cluster) {
    return new Helm(sql(), cluster);
  }

  public Sightings sightings(String cluster) {
    return new Sightings(sql(), cluster);
  }

  public WatchedFiles watchedFiles() {
    return new WatchedFiles(sql());
  }

  public Ledger ledger() {
    return new Ledger(sql());
  }

  private void flush() {
    if (buffersCommits) {
      jdbi.useHandle(handle -> handle.execute("checkpoint"));
    }
  }

  private static String productName(Handle handle) {
    return handle.queryMetadata(DatabaseMetaData::getDatabaseProductName);
  }

  private Sql sql() {
    return new Sql(jdbi);
  }
}
