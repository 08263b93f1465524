package dev.trimtab.algorithms.plan;

import java.util.List;
import java.util.function.Function;

/** Actions, the most urgent first, everything that was left alone, and how to show the whole. */
public record Proposal<A>(List<Action<A>> actions, List<Skip> skipped, Presenter presenter) {
  public Proposal {
    actions = List.copyOf(actions);
    skipped = List.copyOf(skipped);
  }

  public Proposal(List<Action<A>> actions, List<Skip> skipped) {
    this(actions, skipped, Presenter.NONE);
  }

  /** The same actions, each with the evidence that is found for it. */
  public Proposal<A> with(Function<Action<A>, Evidence> evidence) {
    return new Proposal<>(
        actions.stream().map(one -> one.with(evidence.apply(one))).toList(), skipped, presenter);
  }
}
