package dev.trimtab.connectors.store;

import java.util.Collection;
import java.util.Optional;

/** Which plans to list. What is empty matches all. */
public record PlanFilter(
    Optional<String> cluster, Optional<PlanState> state, Optional<Party> party) {
  /** Matches the plans that the user asked for, or that one of the groups was asked about. */
  public record Party(String user, Collection<String> groups) {}
}
