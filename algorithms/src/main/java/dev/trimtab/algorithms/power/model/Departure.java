package dev.trimtab.algorithms.power.model;

import java.time.Instant;

/** A VM left this host, by anyone's doing. */
public record Departure(String host, Instant time) {}
