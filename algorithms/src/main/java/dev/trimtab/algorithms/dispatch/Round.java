package dev.trimtab.algorithms.dispatch;

import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.algorithms.jobs.Started;
import java.time.Duration;
import java.util.List;

/**
 * A cluster's queue at one moment. Each job runs on one node.
 *
 * @param waiting in their order of arrival
 * @param running whoever submitted them
 * @param longestWait in seconds, of the jobs without urgency that started within {@link #MEMORY}
 */
public record Round(
    long now,
    List<Node> nodes,
    Loads weights,
    List<Queued> waiting,
    List<Placed> running,
    RunTimes runTimes,
    long longestWait) {

  /** How far back {@code longestWait} looks. */
  public static final Duration MEMORY = Duration.ofDays(180);

  /** On a cluster where no job has waited long. */
  public Round(
      long now,
      List<Node> nodes,
      Loads weights,
      List<Queued> waiting,
      List<Placed> running,
      RunTimes runTimes) {
    this(now, nodes, weights, waiting, running, runTimes, 0);
  }

  /** A waiting job, and the memory that it needs. */
  public record Queued(Job job, long mebibytes) {}

  /** What a job holds of one node. */
  public record Placed(Started started, String node, long mebibytes) {}
}
