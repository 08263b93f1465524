package dev.trimtab.algorithms.power.moves;

import dev.trimtab.algorithms.power.model.Fleet;

/** A way to choose migrations that cool hot hosts. The same arguments give the same moves. */
@FunctionalInterface
public interface Relief {
  Moves moves(Fleet fleet, Leeway leeway);
}
