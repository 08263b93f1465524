package dev.trimtab.algorithms.placement.model;

import java.util.List;

/**
 * Something that hosts have and containers take. Amounts are whole grains, so that sums are exact.
 *
 * @param unit such as "cores"; empty if the input names none
 * @param grainsPerUnit 1,000 where the unit is cores and amounts are millicores
 * @param balanced whether its use should be even over the hosts; a count of pod slots need not be
 * @param suffixes those with which the input writes its demands, the largest first
 */
public record Resource(
    String name, String unit, double grainsPerUnit, boolean balanced, List<Suffix> suffixes) {
  /** Such as "Ki", which stands for 1,024 units. */
  public record Suffix(String text, double units) {
    public static final Suffix NONE = new Suffix("", 1);
  }

  public Resource(String name, String unit, double grainsPerUnit, boolean balanced) {
    this(name, unit, grainsPerUnit, balanced, List.of(Suffix.NONE));
  }
}
