package dev.trimtab.delegates.loop;

import dev.trimtab.algorithms.plan.Planner;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/**
 * What one run is asked to plan.
 *
 * @param selection the same text for the same part of the cluster; empty for all of it
 * @param namespace set where the selection stays within one
 * @param tuning false for requested work, which a later run never supersedes
 * @param observer reads the cluster as of a cluster time
 */
public record Brief<S, A>(
    String selection,
    Optional<String> namespace,
    String method,
    boolean tuning,
    Function<Instant, S> observer,
    Planner<S, A> planner) {}
