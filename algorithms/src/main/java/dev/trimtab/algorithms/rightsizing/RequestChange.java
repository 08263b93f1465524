package dev.trimtab.algorithms.rightsizing;

import java.time.Instant;

/**
 * Requests that are in force from the sample at {@code time} on, made from earlier samples only.
 */
public record RequestChange(String workload, Instant time, Resources requests) {}
