package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Model;
import java.time.Duration;

/**
 * The settings of right-sizing.
 *
 * @param history how far back the planner looks
 * @param minHistory a workload with less is skipped
 */
public record SizingPolicy(
    Method method,
    Model model,
    Duration history,
    Duration minHistory,
    ResourcePolicy cpu,
    ResourcePolicy memory) {
  public static final SizingPolicy DEFAULT =
      new SizingPolicy(
          Method.TRIMTAB,
          Model.SMOOTHING,
          Duration.ofDays(14),
          Duration.ofDays(1),
          new ResourcePolicy(0.15, false),
          new ResourcePolicy(0.15, false));

  /** The settings for CPU or for memory. */
  public record ResourcePolicy(double headroom, boolean growOnly) {}

  public SizingPolicy withMethod(Method other) {
    return new SizingPolicy(other, model, history, minHistory, cpu, memory);
  }

  public SizingPolicy withModel(Model other) {
    return new SizingPolicy(method, other, history, minHistory, cpu, memory);
  }
}
