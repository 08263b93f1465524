package dev.trimtab.connectors.store;

import java.sql.Types;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.argument.ObjectArgument;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Statements with positional arguments, inside the thread's transaction if it has one. */
record Sql(Jdbi jdbi) {
  <T> List<T> list(Class<T> type, String query, Object... arguments) {
    return jdbi.withHandle(handle -> handle.select(query, arguments).mapTo(type).list());
  }

  <T> Optional<T> find(Class<T> type, String query, Object... arguments) {
    return list(type, query, arguments).stream().findFirst();
  }

  int count(String query, Object... arguments) {
    return find(Integer.class, query, arguments).orElseThrow();
  }

  /** Returns whether any row was written. */
  boolean update(String statement, Object... arguments) {
    return jdbi.withHandle(handle -> handle.execute(statement, arguments)) > 0;
  }

  <T> void batch(String statement, Collection<T> items, Function<T, Object[]> arguments) {
    jdbi.useHandle(
        handle -> {
          try (PreparedBatch batch = handle.prepareBatch(statement)) {
            items.forEach(item -> batch.add(arguments.apply(item)));
            batch.execute();
          }
        });
  }

  static Object[] row(Object... arguments) {
    return arguments;
  }

  /** An optional value as an argument: the value, or a null that is known to be text. */
  static Argument text(Optional<String> value) {
    return ObjectArgument.of(value.orElse(null), Types.VARCHAR);
  }

  static Argument time(Optional<Instant> value) {
    return ObjectArgument.of(
        value.map(time -> time.atOffset(ZoneOffset.UTC)).orElse(null),
        Types.TIMESTAMP_WITH_TIMEZONE);
  }

  static Argument number(Optional<Double> value) {
    return ObjectArgument.of(value.orElse(null), Types.DOUBLE);
  }
}
