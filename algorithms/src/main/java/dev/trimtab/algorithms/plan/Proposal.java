package dev.trimtab.algorithms.plan;

import java.util.List;

/** Actions, the most urgent first, and everything that was left alone. */
public record Proposal<A>(List<Action<A>> actions, List<Skip> skipped) {
  public Proposal {
    actions = List.copyOf(actions);
    skipped = List.copyOf(skipped);
  }
}
