package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.Scaling;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jdbi.v3.core.mapper.reflect.ColumnName;

/**
 * What a caller asked for, with what its template said then. It never changes.
 *
 * @param id that of its run
 * @param type the name of its template
 * @param askedSeconds its time limit, on {@code askedProcessors}
 * @param arrivedAt cluster time, as is the deadline
 */
public record JobTicket(
    String id,
    String cluster,
    String requester,
    String type,
    double size,
    Map<String, String> parameters,
    double urgency,
    Optional<Instant> deadline,
    String method,
    int askedProcessors,
    long askedSeconds,
    long mebibytes,
    @ColumnName("may_wait") boolean deferrable, // A reserved word in PostgreSQL.
    Optional<Scaling> scaling,
    Instant arrivedAt) {

  /** As the planners see it, with times in epoch seconds. */
  public Job job() {
    return new Job(
        id,
        arrivedAt.getEpochSecond(),
        askedProcessors,
        askedSeconds,
        requester,
        type,
        size,
        urgency,
        deadline.map(time -> OptionalLong.of(time.getEpochSecond())).orElse(OptionalLong.empty()),
        scaling);
  }
}
