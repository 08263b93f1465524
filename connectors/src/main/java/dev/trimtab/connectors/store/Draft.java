package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.plan.Skip;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A plan that is about to be stored. {@link Plan} explains the parts. */
public record Draft(
    Origin origin,
    Optional<String> standingId,
    boolean oneWave,
    String summary,
    List<PlannedAction> actions,
    List<Skip> skipped,
    Instant expiresAt) {}
