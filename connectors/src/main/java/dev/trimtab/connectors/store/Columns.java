package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Saving;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.generic.GenericType;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;

/** How columns become record components, by name. */
final class Columns {
  private Columns() {}

  static Jdbi install(Jdbi jdbi) {
    jdbi.registerRowMapper(Columns::recordMapper);
    return jdbi.registerArgument(new InstantArgument())
        .registerColumnMapper(
            Instant.class,
            (row, column, context) -> {
              OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
              return time == null ? null : time.toInstant();
            })
        .registerColumnMapper(
            new GenericType<List<Integer>>() {},
            (row, column, context) -> List.of(Json.read(row.getString(column), Integer[].class)))
        .registerColumnMapper(
            new GenericType<List<Saving>>() {},
            (row, column, context) -> List.of(Json.read(row.getString(column), Saving[].class)))
        .registerColumnMapper(
            new GenericType<Map<String, String>>() {},
            (row, column, context) -> Json.readTexts(row.getString(column)))
        .registerColumnMapper(
            Scaling.class,
            (row, column, context) -> {
              String json = row.getString(column);
              return json == null ? null : Json.read(json, Scaling.class);
            })
        .registerColumnMapper(
            Job.class, (row, column, context) -> Json.read(row.getString(column), Job.class))
        .registerColumnMapper(
            ByteBuffer.class, (row, column, context) -> ByteBuffer.wrap(row.getBytes(column)))
        .registerColumnMapper(
            Evidence.class,
            (row, column, context) -> Json.read(row.getString(column), Evidence.class));
  }

  private static Optional<RowMapper<?>> recordMapper(Type type, ConfigRegistry config) {
    return type instanceof Class<?> raw && raw.isRecord()
        ? Optional.of(ConstructorMapper.of(raw))
        : Optional.empty();
  }

  /** The default goes through local time, which is ambiguous for an hour each autumn. */
  private static final class InstantArgument extends AbstractArgumentFactory<Instant> {
    InstantArgument() {
      super(Types.TIMESTAMP_WITH_TIMEZONE);
    }

    @Override
    protected Argument build(Instant value, ConfigRegistry config) {
      return (position, statement, context) ->
          statement.setObject(position, value.atOffset(ZoneOffset.UTC));
    }
  }
}
