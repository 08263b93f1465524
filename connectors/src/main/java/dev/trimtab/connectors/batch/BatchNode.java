package dev.trimtab.connectors.batch;

import dev.trimtab.algorithms.dispatch.Node;
import java.util.Optional;
import java.util.Set;

/**
 * A node, and whether it takes jobs.
 *
 * @param queues the partitions or queues that may use it; empty for all. With the default one comes
 *     {@link #DEFAULT_QUEUE}.
 * @param closed those of its queues that start no job for now
 */
public record BatchNode(Node node, State state, Set<String> queues, Set<String> closed) {
  public static final String DEFAULT_QUEUE = "";

  /** An unavailable node is down, drained or reserved. */
  public enum State {
    AWAKE,
    ASLEEP,
    WAKING,
    UNAVAILABLE
  }

  public BatchNode(Node node, State state, Set<String> queues) {
    this(node, state, queues, Set.of());
  }

  /** Whether it belongs to this queue, or to the default one, even if either is down. */
  public boolean serves(Optional<String> queue) {
    return queues.isEmpty() || queues.contains(queue.orElse(DEFAULT_QUEUE));
  }

  /** Whether a job of this queue may be sent to it now. */
  public boolean takes(Optional<String> queue) {
    return state != State.UNAVAILABLE
        && serves(queue)
        && !closed.contains(queue.orElse(DEFAULT_QUEUE));
  }

  /** A node that is down may be listed with no size, and could then be of any. */
  public boolean mightHold(int processors, long mebibytes) {
    return (state == State.UNAVAILABLE && node.processors() == 0)
        || (node.processors() >= processors && node.mebibytes() >= mebibytes);
  }
}
