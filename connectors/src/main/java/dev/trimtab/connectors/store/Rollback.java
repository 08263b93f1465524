package dev.trimtab.connectors.store;

import java.time.Instant;

/**
 * A change that was taken back.
 *
 * @param planId the plan that took it back
 * @param how {@code undone} by its own plan, or {@code reverted} by a later one
 */
public record Rollback(
    Instant recordedAt, String cluster, String planId, String target, String how, String why) {}
