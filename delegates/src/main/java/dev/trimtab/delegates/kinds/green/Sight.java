package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.connectors.batch.BatchNode;
import java.util.List;

/** A cluster's nodes and jobs at one moment, those of Trimtab's own queue too. */
record Sight(long now, List<BatchNode> nodes, List<Pending> pending, List<Started> running) {
  /** Those that only wait for room or time. */
  List<Pending> ready() {
    return pending.stream().filter(job -> !job.blocked()).toList();
  }

  List<String> nodeNames() {
    return nodes.stream().map(node -> node.node().name()).toList();
  }
}
