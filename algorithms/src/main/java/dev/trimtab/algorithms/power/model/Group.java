package dev.trimtab.algorithms.power.model;

/**
 * A server group.
 *
 * @param mostOnAHost for anti-affinity: how many members may share a host
 */
public record Group(String id, Policy policy, int mostOnAHost) {
  /** Nova refuses a breach of the first two, and merely prefers the others. */
  public enum Policy {
    AFFINITY,
    ANTI_AFFINITY,
    SOFT_AFFINITY,
    SOFT_ANTI_AFFINITY
  }
}
