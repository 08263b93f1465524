package dev.trimtab.algorithms.placement.greedy;

/** Picks hosts. Each container is placed on the host that is picked for it. */
interface Chooser {
  /** A host that admits the container, or nowhere if none does. */
  int choose(int container);
}
