package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.dispatch.Node;
import java.util.Optional;
import java.util.Set;

/**
 * A node, and whether it takes jobs.
 *
 * @param queues the partitions or queues that may use it; empty for all. With the default one comes
 *     {@link #DEFAULT_QUEUE}.
 */
public record BatchNode(Node node, State state, Set<String> queues) {
  public static final String DEFAULT_QUEUE = "";

  /** An unavailable node is down, drained or reserved. */
  public enum State {
    AWAKE,
    ASLEEP,
    WAKING,
    UNAVAILABLE
  }

  /** Whether a job of this queue, or of the default one, may use it. */
  public boolean serves(Optional<String> queue) {
    return queues.isEmpty() || queues.contains(queue.orElse(DEFAULT_QUEUE));
  }
}
