package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Planner;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What one run is asked to plan.
 *
 * @param selection the same text for the same part of the cluster; empty for all of it
 * @param namespace set where the selection stays within one
 * @param tuning false for requested work, which a later run never supersedes
 * @param perishable whether its plans are good for minutes only, and so run in one wave under a
 *     standing approval
 * @param observer reads the cluster as of a cluster time
 * @param forecast names the models that the planner uses for a snapshot
 * @param limits from the general limits to those of this way of planning
 */
public record Brief<S, A>(
    String selection,
    Optional<String> namespace,
    String method,
    boolean tuning,
    boolean perishable,
    Function<Instant, S> observer,
    Planner<S, A> planner,
    Function<S, Optional<String>> forecast,
    UnaryOperator<LimitPolicy> limits) {}
