package dev.trimtab.algorithms.placement.model;

/** One part of what a search makes smaller. Each is multiplied by its weight. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface Cost {
  /**
   * For each balanced resource, the mean over the open hosts that have it of (the host's share in
   * use - their joint share in use)², summed over resources.
   */
  record Imbalance(double weight) implements Cost {}

  /** The pairs of containers of one application that are on different hosts. */
  record Pairs(double weight) implements Cost {}

  /**
   * Measured traffic that leaves a host. A flow stays on a host as far as the host holds equal
   * shares of both services' replicas.
   */
  record Traffic(double weight) implements Cost {}

  /** A price, by container, for not being where it was. */
  record MovePrice(double[] price) implements Cost {}

  /** A price for each move, by the host that it leaves and the one that it reaches. */
  record Distance(int[][] between, double weight) implements Cost {}

  /** The most containers that any one service moves. */
  record Disruption(double weight) implements Cost {}

  /**
   * Use above a safe level.
   *
   * @param safe by host and resource
   * @param weight by resource
   */
  record Overload(long[][] safe, double[] weight) implements Cost {}

  /** On each host, how far the free {@code partner} falls short of ratio x the free resource. */
  record Stranding(int resource, int partner, long ratio, double weight) implements Cost {}
}
