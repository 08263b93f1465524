package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.green.model.Servers;
import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.connectors.batch.BatchNode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Puts nodes to sleep and wakes them. It wakes only those that it put to sleep. Hold the helm. */
record Sleepers(GreenCluster cluster, EpochLog log) {
  /**
   * Keeps awake the nodes that jobs need until the next look, and then in time to wake one more.
   *
   * @param spare the processors to keep for jobs that are yet to come
   * @param maySleep false between replans, so that nodes are not switched off and on all the time
   */
  void steer(Sight sight, Permits permits, int spare, Duration nextLook, boolean maySleep) {
    Set<String> ours = Set.copyOf(cluster.helm().sleepers());
    long soon = sight.now() + nextLook.toSeconds() + cluster.site().servers().wakeSeconds();
    List<Pending> due = sight.ready().stream().filter(job -> job.waitsUntil() <= soon).toList();
    List<BatchNode> up = sight.nodes().stream().filter(Sleepers::isUp).toList();
    int surplus = up.size() - needed(sight, due, spare);
    if (surplus < 0) {
      sight.nodes().stream()
          .filter(node -> node.state() == BatchNode.State.ASLEEP && ours.contains(name(node)))
          .limit(-surplus)
          .forEach(node -> wake(name(node), "Jobs need it."));
    } else if (maySleep) {
      Set<String> dataless = Set.copyOf(cluster.green().dataNodes().maySleep(sight.nodeNames()));
      up.stream()
          .filter(node -> permits.letSleep(node) && isIdle(node))
          .filter(node -> dataless.contains(name(node)))
          .sorted(Comparator.comparing(Sleepers::name).reversed())
          .limit(surplus)
          .forEach(node -> sleep(name(node)));
    }
  }

  /** Wakes those whose targets have no permit. */
  void wakeAllBut(Predicate<String> permitted, String why) {
    cluster.helm().sleepers().stream()
        .filter(node -> !permitted.test(Targets.node(node)))
        .forEach(node -> wake(node, why));
  }

  /** Should a job fit on none of these, the batch system wakes another by itself. */
  private int needed(Sight sight, List<Pending> due, int spare) {
    Servers servers = cluster.site().servers();
    long processors =
        spare
            + sight.running().stream().mapToLong(Started::processors).sum()
            + due.stream().mapToLong(Pending::processors).sum();
    return Math.max(servers.alwaysOn(), servers.holding(processors));
  }

  private void sleep(String node) {
    cluster.store().run(() -> cluster.helm().addSleeper(node));
    log.write(
        "node-slept",
        Targets.node(node),
        "No job needs it in this slot.",
        () -> cluster.queue().nodePower().ifPresent(power -> power.sleep(node)));
  }

  private void wake(String node, String why) {
    log.write(
        "node-woken",
        Targets.node(node),
        why,
        () -> cluster.queue().nodePower().ifPresent(power -> power.wake(node)));
    cluster.store().run(() -> cluster.helm().removeSleeper(node));
  }

  private static boolean isUp(BatchNode node) {
    return node.state() == BatchNode.State.AWAKE || node.state() == BatchNode.State.WAKING;
  }

  private static boolean isIdle(BatchNode node) {
    return node.state() == BatchNode.State.AWAKE
        && node.node().freeProcessors() == node.node().processors();
  }

  private static String name(BatchNode node) {
    return node.node().name();
  }
}
