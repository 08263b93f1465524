package dev.trimtab.connectors.pods;

import java.util.Map;
import java.util.Optional;

/**
 * Reads and changes where pods run. It keeps nothing in memory between calls, every call returns
 * soon and may be repeated, and any may throw a {@code ClusterUnavailableException}.
 */
public interface PodCluster {
  /** Every host, and every pod that takes room on one. */
  Survey survey();

  /**
   * The same, followed by the pods that a manifest would add, which are on no host. A workload that
   * exists already adds none.
   *
   * @param manifest text that has been vetted
   */
  Survey survey(String manifest);

  /** The workloads that the cluster would not create, with its words. It writes nothing. */
  Map<Workload, String> refusals(String manifest);

  /** Empty if there is no such workload. */
  Optional<Replicas> find(Workload workload);

  /** Empty if there is no such host. */
  Optional<Host> host(String name);

  /** Closes a host to new pods, or opens it again. */
  void setCordoned(String host, boolean cordoned);

  /** How far a move has come. It writes nothing. */
  Stage look(Move move);

  /** Starts a move, or makes its next write if one is due. */
  Stage advance(Move move);

  /**
   * Gives a move up, at any stage: nothing is steered for it any more, and an extra replica that
   * was made for it goes. Afterwards it looks {@link Stage.Untouched} if its pod never left, and
   * otherwise as {@link Stage.Done} or {@link Stage.Missed}.
   */
  void abandon(Move move);

  /** How far a launch has come. It writes nothing. */
  Stage look(Launch launch);

  /** Creates the workload. One that exists without the launch's mark is left alone: refused. */
  Stage advance(Launch launch);

  /** Deletes the workload and its pods, if it bears this mark. */
  void remove(Workload workload, String mark);
}
