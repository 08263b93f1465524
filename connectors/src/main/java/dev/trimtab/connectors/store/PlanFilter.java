package dev.trimtab.connectors.store;

import java.util.Collection;
import java.util.Optional;

/**
 * Which plans to list. What is empty matches all.
 *
 * @param instanceId the run that made the plan, or the process instance that carries it out
 */
public record PlanFilter(
    Optional<String> cluster,
    Optional<PlanState> state,
    Optional<String> instanceId,
    Optional<Party> party) {

  public PlanFilter(Optional<String> cluster, Optional<PlanState> state, Optional<Party> party) {
    this(cluster, state, Optional.empty(), party);
  }

  /** Matches the plans that the user asked for, or that one of the groups was asked about. */
  public record Party(String user, Collection<String> groups) {}
}
