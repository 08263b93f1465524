package dev.trimtab.delegates.engine;

import com.zaxxer.hikari.HikariDataSource;
import dev.trimtab.connectors.store.Store;
import javax.sql.DataSource;
import org.springframework.boot.autoconfigure.jdbc.DataSourceProperties;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Opens Trimtab's tables in the engine's database. */
public final class Stores implements AutoCloseable {
  private final HikariDataSource ownPool;
  private final Store joining;
  private final Store independent;

  Stores(DataSource enginePool, DataSourceProperties database) {
    Store.migrate(enginePool);
    // A pool of its own: jobs that each hold one connection and wait for a second would starve.
    ownPool = database.initializeDataSourceBuilder().type(HikariDataSource.class).build();
    ownPool.setPoolName("trimtab-journal");
    ownPool.setMinimumIdle(1);
    independent = Store.independent(ownPool);
    joining = Store.joining(new TransactionAwareDataSourceProxy(enginePool), Stores::afterCommit);
  }

  public Store joining() {
    return joining;
  }

  public Store independent() {
    return independent;
  }

  public DataSource ownPool() {
    return ownPool;
  }

  @Override
  public void close() {
    ownPool.close();
  }

  private static void afterCommit(Runnable task) {
    TransactionSynchronizationManager.registerSynchronization(new AfterCommit(task));
  }

  /** Spring keeps these in an ordered set, so a task that is given twice runs once. */
  private record AfterCommit(Runnable task) implements TransactionSynchronization {
    @Override
    public void afterCommit() {
      task.run();
    }
  }
}
