package dev.trimtab.algorithms.rightsizing;

/**
 * What a method makes of one resource, in millicores or bytes.
 *
 * @param target the request to set
 * @param least a smaller request is short
 * @param most a larger request is wasteful
 * @param floor no step may stop under this
 * @param evidence ends a sentence, such as "it peaked at 1.2Gi"
 */
record Estimate(long target, long least, long most, long floor, String evidence) {
  boolean admits(long request) {
    return request >= least && request <= most;
  }

  Estimate withTarget(long other) {
    return new Estimate(other, least, most, floor, evidence);
  }

  /** For a resource that may only grow. */
  Estimate noLowerThan(long request) {
    return new Estimate(Math.max(target, request), least, Math.max(most, request), floor, evidence);
  }
}
