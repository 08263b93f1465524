package dev.trimtab.connectors.store;

import java.time.Instant;

/** When a schedule fires next, in cluster time, and the timing that this follows from. */
public record DueTime(String name, String timing, Instant dueAt) {}
