package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.dispatch.Node;
import java.util.Set;

/**
 * A node, and whether it takes jobs.
 *
 * @param queues the partitions or queues that may use it; empty for all
 */
public record BatchNode(Node node, State state, Set<String> queues) {
  /** An unavailable node is down, drained or reserved. */
  public enum State {
    AWAKE,
    ASLEEP,
    WAKING,
    UNAVAILABLE
  }
}
