package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Change;

/**
 * What one workload should request, before any limit on steps or plans.
 *
 * @param current {@link Resources#NONE} if it has no requests
 * @param advised equal to {@code current} if no change is worth making
 * @param peak the most that any replica used within the policy's peak window
 * @param forecast the most that any replica is expected to use next
 * @param model what made the forecast
 * @param why one sentence
 */
public record Advice(
    String workload,
    int replicas,
    Resources current,
    Resources advised,
    Resources peak,
    Resources forecast,
    Model model,
    String why) {
  public boolean changes() {
    return !advised.equals(current);
  }

  public Change<Resources> change() {
    return new Change<>(workload, current, advised);
  }
}
