package dev.trimtab.connectors.slurm;

import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.batch.BatchQueue;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.calls.Retries;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import java.time.Duration;
import java.util.List;

/** Asks Slurm to power nodes down and up, with the site's own programs. */
record PowerSaving(Commands commands, Configuration configuration, Duration firstPause)
    implements BatchQueue.NodePower {
  /** A job that came just now runs to its end first: only the _asap and _force forms drain. */
  @Override
  public void sleep(String node) {
    List<NodeRow> rows = rowsOf(node);
    Configuration.Facts facts = configuration.current();
    if (facts.sparedNodes().contains(node)
        || rows.stream().map(NodeRow::partition).anyMatch(facts.sparedPartitions()::contains)) {
      throw new BatchRefusal(
          "Slurm's SuspendExcNodes or SuspendExcParts keeps %s awake. List it as always on."
              .formatted(node));
    }
    if (rows.get(0).isIdle()) {
      set(node, "down");
    }
  }

  @Override
  public void wake(String node) {
    NodeRow row = new Retries(firstPause, pause -> true).of(tries -> atRest(node));
    if (row.state() == BatchNode.State.ASLEEP) {
      set(node, "up");
    }
  }

  /** Slurm would accept a call to wake a node that is still powering down, and ignore it. */
  private NodeRow atRest(String node) {
    NodeRow row = rowsOf(node).get(0);
    if (row.isFallingAsleep()) {
      throw new Retries.Passing(
          new ClusterUnavailableException(
              "%s is still powering down, and can be woken after Slurm's SuspendTimeout."
                  .formatted(node)),
          null);
    }
    return row;
  }

  /** Only a node's own name passes, since scontrol also takes ranges and ALL. */
  private List<NodeRow> rowsOf(String node) {
    List<NodeRow> rows =
        NodeRow.ask(commands, "--nodes=" + node).read().stream()
            .filter(row -> row.node().name().equals(node))
            .toList();
    if (rows.isEmpty()) {
      throw new BatchRefusal("Slurm has no node \"%s\".".formatted(node));
    }
    return rows;
  }

  /** "scontrol power" does the same, but older releases lack it. */
  private void set(String node, String way) {
    commands.change(
        "power %s %s".formatted(node, way),
        "scontrol",
        "update",
        "NodeName=" + node,
        "State=power_" + way);
  }
}
