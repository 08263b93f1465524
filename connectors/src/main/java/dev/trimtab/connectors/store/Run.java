package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;

/**
 * One start of a process. Its id is the process instance's, and it outlives the instance.
 *
 * @param webhook the name of the channel that hears of its end
 */
public record Run(
    String id,
    String processKey,
    Optional<String> businessKey,
    String requester,
    String cluster,
    Instant startedAt,
    Optional<Instant> endedAt,
    boolean succeeded,
    Optional<String> reason,
    Optional<String> webhook) {}
