package dev.trimtab.delegates.loop.upkeep;

import dev.trimtab.delegates.loop.Options;
import java.time.Instant;
import java.util.function.UnaryOperator;

/**
 * A process that starts by itself, on its cluster's clock.
 *
 * @param timing as the settings spell it; a change of it starts the count afresh
 * @param next the first due time after a given one
 */
public record Schedule(
    String name,
    String processKey,
    Options variables,
    String timing,
    UnaryOperator<Instant> next) {}
