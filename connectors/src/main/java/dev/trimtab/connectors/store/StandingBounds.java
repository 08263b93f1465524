package dev.trimtab.connectors.store;

import java.time.Instant;

/**
 * How far a standing approval reaches within its scope.
 *
 * @param maxShrink the largest step down, as a share
 * @param maxGrowth the largest step up, as a share
 * @param maxPerHour the most actions in any hour of cluster time
 */
public record StandingBounds(double maxShrink, double maxGrowth, int maxPerHour, Instant endsAt) {}
