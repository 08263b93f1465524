package dev.trimtab.algorithms.placement.terms;

/** A cost that depends only on what one host has in use. */
@FunctionalInterface
public interface LoadCost {
  double at(int host, long[] used);
}
