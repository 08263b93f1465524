package dev.trimtab.algorithms.placement.terms;

/** A cost that depends only on where one container is. */
@FunctionalInterface
public interface Fee {
  double at(int container, int host);
}
