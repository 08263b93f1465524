package dev.trimtab.connectors.cloud;

import java.time.Instant;
import java.util.Optional;

/**
 * The cloud's record of a live migration.
 *
 * @param id higher for a VM's later ones
 * @param to empty until the target has been checked
 * @param started by the cloud's clock
 * @param cause the cloud's words, for one that failed
 */
public record Migration(
    long id, Optional<String> to, State state, Instant started, Optional<String> cause) {
  /** The last three are final. Whichever it is, only the server says where the VM runs. */
  public enum State {
    WAITING,
    RUNNING,
    COMPLETED,
    FAILED,
    CANCELLED
  }
}
