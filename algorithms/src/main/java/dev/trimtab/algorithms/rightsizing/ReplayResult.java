package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Skip;
import java.util.List;
import java.util.Optional;

/**
 * What a method would have done on a trace.
 *
 * @param changes by workload, in the trace's order, then by time; known requests open each list
 * @param skipped the workloads that never got requests, and why
 * @param current for requests that never change; empty unless some workload's are known
 */
public record ReplayResult(
    List<RequestChange> changes,
    List<Skip> skipped,
    Figures chosen,
    Figures vpa,
    Optional<Figures> current) {
  public ReplayResult {
    changes = List.copyOf(changes);
    skipped = List.copyOf(skipped);
  }
}
