package dev.trimtab.algorithms.plan;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a change frees. A negative amount is what it takes.
 *
 * @param what such as "CPU"
 * @param unit such as "cores"
 * @param baseline what the amount is compared with, such as "the requests before the plan"
 */
public record Saving(String what, double amount, String unit, String baseline, Basis basis) {
  /** What a cost is compared with, unless its words say otherwise. */
  public static final String BEFORE = "the placement before the plan";

  /** What a change to when jobs run is compared with. */
  public static final String AT_ONCE = "the same jobs run at once";

  /** Whether the amount was read from the cluster or worked out. */
  public enum Basis {
    MEASURED,
    MODELLED
  }

  /** Whether it is a score that a change lowers, such as imbalance, and nothing that it frees. */
  public boolean measuresCost() {
    return unit.equals("points")
        || unit.equals("pairs")
        || what.endsWith(" over the limit")
        || baseline.equals(AT_ONCE);
  }

  public Saving withAmount(double other) {
    return new Saving(what, other, unit, baseline, basis);
  }

  /** Adds up the savings that differ only in their amount. */
  public static List<Saving> totals(Collection<Saving> savings) {
    Map<Saving, Double> sums = new LinkedHashMap<>();
    savings.forEach(saving -> sums.merge(saving.withAmount(0), saving.amount, Double::sum));
    return sums.entrySet().stream().map(sum -> sum.getKey().withAmount(sum.getValue())).toList();
  }
}
