package dev.trimtab.connectors.pods;

/** How far a move or a launch has come. Texts are sentences for people. */
public sealed interface Stage {
  /** The cluster has no trace of it. */
  record Untouched() implements Stage {}

  /**
   * The cluster is at work.
   *
   * @param step rises as it gets further; it times out only while this stands still
   */
  record Waiting(String forWhat, long step) implements Stage {}

  /** The next write is due, or is to be tried again, as after a budget has refused an eviction. */
  record Due(String forWhat, long step) implements Stage {}

  /** Every new pod is ready on its host, a replaced pod is gone, and nothing is left to tidy. */
  record Done() implements Stage {}

  /** A new pod is on another host than planned. Nothing is steered any more or left to tidy. */
  record Missed(String reason) implements Stage {}

  /** It cannot be done, and the workload is as it was. */
  record Refused(String reason) implements Stage {}
}
