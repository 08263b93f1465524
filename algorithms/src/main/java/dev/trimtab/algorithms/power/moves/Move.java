package dev.trimtab.algorithms.power.moves;

import dev.trimtab.algorithms.power.model.Vm;

/**
 * One live migration.
 *
 * @param wattsOff what it is expected to take off its source
 * @param wattsOn what it is expected to add to its target
 * @param why one sentence for the approver
 */
public record Move(Vm vm, String to, double wattsOff, double wattsOn, String why) {}
