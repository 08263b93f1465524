package dev.trimtab.delegates.kinds.green;

import dev.trimtab.algorithms.jobs.Started;
import dev.trimtab.connectors.batch.BatchNode;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Puts nodes to sleep and wakes them. It wakes only those that it put to sleep. Hold the helm. */
record Sleepers(GreenCluster cluster, EpochLog log) {
  /**
   * Brings the nodes that are awake to the planned number, or to what the jobs need right now.
   *
   * @param maySleep false between replans, so that no node sleeps on an old plan
   */
  void steer(Sight sight, Permits permits, int planned, boolean maySleep) {
    Set<String> ours = Set.copyOf(cluster.helm().sleepers());
    List<Pending> due = sight.ready().stream().filter(job -> isDueSoon(job, sight)).toList();
    List<BatchNode> up = sight.nodes().stream().filter(Sleepers::isUp).toList();
    int surplus = up.size() - Math.max(planned, needed(sight, due, up));
    if (surplus < 0) {
      sight.nodes().stream()
          .filter(node -> node.state() == BatchNode.State.ASLEEP && ours.contains(name(node)))
          .limit(-surplus)
          .forEach(node -> wake(name(node), "Jobs need it."));
    } else if (maySleep) {
      up.stream()
          .filter(node -> permits.letSleep(node) && isIdle(node))
          .filter(node -> !cluster.green().holdsData().test(name(node)))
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

  /** Plans count processors, but a job may fit on none of the nodes that are awake. */
  private int needed(Sight sight, List<Pending> due, List<BatchNode> up) {
    long processors =
        sight.running().stream().mapToLong(Started::processors).sum()
            + due.stream().mapToLong(Pending::processors).sum();
    int mostFree = up.stream().mapToInt(node -> node.node().freeProcessors()).max().orElse(0);
    // The batch system wakes nodes for its own jobs, but does not know of those in Trimtab's queue.
    boolean stuck =
        due.stream().anyMatch(job -> Targets.isQueued(job.target()) && job.processors() > mostFree)
            && up.stream().noneMatch(node -> node.state() == BatchNode.State.WAKING);
    return Math.max(cluster.site().servers().holding(processors), stuck ? up.size() + 1 : 0);
  }

  private boolean isDueSoon(Pending job, Sight sight) {
    return job.waitsUntil() <= sight.now() + cluster.site().servers().wakeSeconds();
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
