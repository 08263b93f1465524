package dev.trimtab.algorithms.placement.search;

/** The share of an effort that is spent once a lane has made so many steps. */
@FunctionalInterface
interface Pace {
  double spent(long steps);
}
