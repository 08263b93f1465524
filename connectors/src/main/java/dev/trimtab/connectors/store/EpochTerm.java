package dev.trimtab.connectors.store;

import dev.trimtab.algorithms.green.model.Goal;
import dev.trimtab.algorithms.green.planning.GreenMethod;

/**
 * Which epoch, for what, and for how long. Times are in epoch seconds, on its cluster's clock.
 *
 * @param horizon the end of what its plan looked at
 */
public record EpochTerm(
    String id, Goal goal, GreenMethod method, long observedAt, long endsAt, long horizon) {}
