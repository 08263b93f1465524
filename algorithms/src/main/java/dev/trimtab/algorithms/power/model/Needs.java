package dev.trimtab.algorithms.power.model;

import java.util.Optional;
import java.util.Set;

/**
 * Where a VM may run.
 *
 * @param hosts those that its zone, aggregates and traits allow; empty for any. VMs with the same
 *     needs share one set.
 */
public record Needs(Optional<Set<String>> hosts, Optional<Group> group) {
  public static final Needs NONE = new Needs(Optional.empty(), Optional.empty());
}
