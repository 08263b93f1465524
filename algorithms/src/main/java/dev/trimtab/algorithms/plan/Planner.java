package dev.trimtab.algorithms.plan;

/**
 * Decides what to change. The server, the command line and a replay call the same one.
 *
 * @param <S> what was observed
 * @param <A> the state of one target, before or after an action
 */
@FunctionalInterface
public interface Planner<S, A> {
  /** The same arguments give the same proposal, and it is already within the limits. */
  Proposal<A> plan(S snapshot, Limits limits, Budget budget);
}
