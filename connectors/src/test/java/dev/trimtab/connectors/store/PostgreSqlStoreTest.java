package dev.trimtab.connectors.store;

import java.util.Objects;
import java.util.UUID;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Tag;
import org.postgresql.ds.PGSimpleDataSource;

@Tag("server")
class PostgreSqlStoreTest extends StoreContract {
  @Override
  DataSource emptyDatabase() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setURL(
        Objects.requireNonNull(
            System.getenv("TRIMTAB_JDBC_URL"), "Set TRIMTAB_JDBC_URL, as .ci/run does"));
    String schema = "store_" + UUID.randomUUID().toString().replace("-", "");
    Jdbi.create(source).useHandle(handle -> handle.execute("create schema " + schema));
    source.setCurrentSchema(schema);
    return source;
  }
}
