package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Saving;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Who did what.
 *
 * @param event such as {@code plan-approved} or {@code action-undone}
 */
public record LedgerEntry(
    Instant recordedAt,
    String actor,
    String event,
    Optional<String> cluster,
    Optional<String> planId,
    Optional<String> target,
    String detail,
    List<Saving> promised,
    List<Saving> realised) {}
