package dev.trimtab.algorithms.plan;

/**
 * A measure of the whole cluster, before a plan and after all of its actions.
 *
 * @param what such as "Imbalance"
 * @param unit such as "pairs"; empty for a bare number
 * @param meaning one sentence on what is counted, and which way is better
 */
public record Figure(String what, double before, double after, String unit, String meaning) {}
