package dev.trimtab.algorithms.plan;

import java.util.List;
import java.util.function.Predicate;

/**
 * What was asked for and cannot be done. It is shown first, unlike what is merely left alone.
 *
 * @param heading such as "Must stay on node-3" or "Fits nowhere"
 * @param unnamed how many more there are in namespaces that others approve
 */
public record Shortfall(String heading, List<Skip> targets, int unnamed) {
  public Shortfall {
    targets = List.copyOf(targets);
  }

  public Shortfall(String heading, List<Skip> targets) {
    this(heading, targets, 0);
  }

  Shortfall naming(Predicate<String> allowed) {
    List<Skip> named = targets.stream().filter(one -> allowed.test(one.target())).toList();
    return new Shortfall(heading, named, unnamed + targets.size() - named.size());
  }
}
