package dev.trimtab.algorithms.plan;

import java.util.List;
import java.util.Optional;

/**
 * When an action may run.
 *
 * @param wave actions of a lower wave are verified first
 * @param prerequisites the targets of earlier actions that must be in place
 * @param disrupts the service that loses a replica meanwhile; empty for a change made in place
 */
public record Sequencing(int wave, List<String> prerequisites, Optional<String> disrupts) {
  public static final Sequencing IN_PLACE = new Sequencing(1, List.of(), Optional.empty());

  public Sequencing {
    prerequisites = List.copyOf(prerequisites);
  }
}
