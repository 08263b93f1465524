package dev.trimtab.connectors.store;

import java.time.Instant;

/** A change that came off, by its states as an approver reads them. */
public record Success(String beforeText, String afterText, Instant startedAt) {}
