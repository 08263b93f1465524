package dev.trimtab.connectors.cloud;

import java.util.List;
import java.util.Optional;

/**
 * One VM, as it is now.
 *
 * @param host empty until it is scheduled
 * @param launched whether it has ever come up, and so may hold data
 * @param whyFixed a sentence, if it opted out or cannot migrate live
 * @param fault the cloud's words, for one that is in error
 */
public record Server(
    String id,
    Optional<String> host,
    State state,
    boolean launched,
    Optional<String> whyFixed,
    Optional<String> fault,
    List<String> addresses) {
  /** {@code OTHER} is stopped, paused, resizing and the like. */
  public enum State {
    BUILDING,
    ACTIVE,
    MIGRATING,
    DELETING,
    ERROR,
    OTHER
  }
}
