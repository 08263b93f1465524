package dev.trimtab.algorithms.plan;

import java.util.List;
import java.util.function.Function;

/** Actions, the most urgent first, and everything that was left alone. */
public record Proposal<A>(List<Action<A>> actions, List<Skip> skipped) {
  public Proposal {
    actions = List.copyOf(actions);
    skipped = List.copyOf(skipped);
  }

  /** The same actions, each with the evidence that is found for it. */
  public Proposal<A> with(Function<Action<A>, Evidence> evidence) {
    return new Proposal<>(
        actions.stream().map(one -> one.with(evidence.apply(one))).toList(), skipped);
  }
}
