package dev.trimtab.algorithms.placement.model;

/**
 * Something that hosts have and containers take. Amounts are whole grains, so that sums are exact.
 *
 * @param unit such as "cores"; empty if the input names none
 * @param grainsPerUnit 1,000 where the unit is cores and amounts are millicores
 * @param balanced whether its use should be even over the hosts; a count of pod slots need not be
 */
public record Resource(String name, String unit, double grainsPerUnit, boolean balanced) {}
