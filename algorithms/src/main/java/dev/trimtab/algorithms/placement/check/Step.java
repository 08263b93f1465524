package dev.trimtab.algorithms.placement.check;

import dev.trimtab.algorithms.placement.model.Move;
import java.util.List;

/**
 * Changes of host that are judged together.
 *
 * @param gradual whether they form a wave, in which each container holds both places for a while
 *     and any may finish first; otherwise they happen in one instant
 */
record Step(List<Move> moves, boolean gradual) {}
