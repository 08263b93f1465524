package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.store.StoredJob;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A job as callers see it. Its times are on its cluster's clock.
 *
 * @param id that of its run
 * @param planId the plan that submits it
 * @param seconds how long it ran
 */
public record JobView(
    String id,
    String cluster,
    String requester,
    String type,
    double size,
    Map<String, String> parameters,
    double urgency,
    Optional<Instant> deadline,
    String method,
    int processors,
    String state,
    Optional<String> reason,
    Optional<Instant> notBefore,
    Optional<String> planId,
    Optional<String> node,
    Optional<String> batchId,
    Instant arrivedAt,
    Optional<Instant> startedAt,
    Optional<Instant> endedAt,
    Optional<Integer> exitCode,
    Optional<Long> seconds) {

  public static JobView of(StoredJob job) {
    JobTicket ticket = job.order();
    return new JobView(
        ticket.id(),
        ticket.cluster(),
        ticket.requester(),
        ticket.type(),
        ticket.size(),
        ticket.parameters(),
        ticket.urgency(),
        ticket.deadline(),
        ticket.method(),
        job.processors(),
        job.state().toString(),
        job.reason(),
        job.notBefore(),
        job.planId(),
        job.node(),
        job.batchId(),
        ticket.arrivedAt(),
        job.startedAt(),
        job.endedAt(),
        job.exitCode(),
        job.seconds());
  }
}
