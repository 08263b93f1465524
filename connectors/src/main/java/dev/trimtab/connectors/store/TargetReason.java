package dev.trimtab.connectors.store;

import java.time.Instant;

/** Why the latest run that looked at a target left it alone, and since when that is so. */
public record TargetReason(
    String cluster, String kind, String target, String reason, Instant notedAt) {}
