package dev.trimtab.algorithms.replay;

import dev.trimtab.algorithms.plan.Proposal;
import java.time.Instant;
import java.util.stream.LongStream;

/**
 * A trace, and the state that plans have left it in.
 *
 * @param <S> what a planner observes
 * @param <A> the state of one target
 */
public interface World<S, A> {
  /** When something was recorded, in epoch seconds. Any order, and repeats, will do. */
  LongStream events();

  /** What was recorded strictly before the time, and nothing derived from anything later. */
  S observe(Instant now);

  /** Carries out every action. */
  void apply(Instant now, Proposal<A> proposal);
}
