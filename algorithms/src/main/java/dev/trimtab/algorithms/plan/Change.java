package dev.trimtab.algorithms.plan;

/** One target, as it is and as it should be. */
public record Change<A>(String target, A before, A after) {
  public Change<A> inverse() {
    return new Change<>(target, after, before);
  }
}
