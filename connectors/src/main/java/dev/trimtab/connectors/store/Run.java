package dev.trimtab.connectors.store;

import java.time.Instant;
import java.util.Optional;

/**
 * One start of a process. Its id is the process instance's, and it outlives the instance.
 *
 * @param webhook the name of the channel that hears of its end
 */
public record Run(
    String id,
    String processKey,
    Optional<String> businessKey,
    String requester,
    String cluster,
    Instant startedAt,
    Optional<Instant> endedAt,
    boolean succeeded,
    Optional<String> reason,
    Optional<String> webhook) {
  /** The cluster of a run that touches none. */
  public static final String NO_CLUSTER = "";

  public Optional<String> clusterIfAny() {
    return Optional.of(cluster).filter(name -> !name.equals(NO_CLUSTER));
  }
}
