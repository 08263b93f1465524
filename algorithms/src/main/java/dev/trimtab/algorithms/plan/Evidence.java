package dev.trimtab.algorithms.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an approver can judge an action by.
 *
 * @param recipe what its kind needs to draw its {@link Picture} later; nothing else reads it
 */
public record Evidence(List<Risk> risks, Optional<String> recipe) {
  public static final Evidence NONE = new Evidence(List.of(), Optional.empty());

  public Evidence {
    risks = List.copyOf(risks);
  }

  public Evidence plus(List<Risk> more) {
    return new Evidence(Stream.concat(risks.stream(), more.stream()).toList(), recipe);
  }

  /** That of the gravest risk; empty if nothing was assessed. */
  public Optional<Risk.Level> level() {
    return risks.stream().map(Risk::level).max(Comparator.naturalOrder());
  }
}
