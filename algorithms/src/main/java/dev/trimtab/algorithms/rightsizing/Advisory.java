package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Skip;
import java.util.List;

/**
 * Advice, the most urgent first, and the workloads that could not be sized. Each is in one list.
 */
public record Advisory(List<Advice> advice, List<Skip> skipped) {
  public Advisory {
    advice = List.copyOf(advice);
    skipped = List.copyOf(skipped);
  }
}
