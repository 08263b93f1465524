package dev.trimtab.algorithms.placement.model;

/**
 * A container's change of host. It holds both places until its wave ends.
 *
 * @param wave counted from 1; the moves of one wave may run at once and finish in any order
 */
public record Move(int wave, int container, int from, int to) {}
