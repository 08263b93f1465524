package dev.trimtab.algorithms.placement;

/**
 * A container that gets no new host.
 *
 * @param reason one sentence, with the rule and the amounts that stop it
 */
public record Refusal(int container, String reason) {}
