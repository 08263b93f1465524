package dev.trimtab.algorithms.placement.search;

/**
 * A change of one or two hosts: a container goes to a host, and another may leave that host. If the
 * second goes to where the first was, they swap. One object is filled anew for each step.
 */
final class Chain {
  int first;
  int from;
  int via;

  /** May be nobody. */
  int second;

  int to;
}
