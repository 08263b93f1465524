package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;

/**
 * How the last delivery to a channel went.
 *
 * @param heldUntil nothing is sent before this: a node is sending, or the receiver asked for a rest
 */
public record ChannelState(
    String name, Instant heldUntil, Optional<Instant> triedAt, Optional<String> problem) {}
