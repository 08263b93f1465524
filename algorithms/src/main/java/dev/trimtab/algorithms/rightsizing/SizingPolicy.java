package dev.trimtab.algorithms.rightsizing;

import static dev.trimtab.algorithms.plan.Settings.require;

import dev.trimtab.algorithms.forecast.Model;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings of right-sizing. The other tools' methods keep their own defaults, and heed only
 * {@code history}, {@code staleAfter} and {@code growOnly}.
 *
 * @param history how far back the planner looks
 * @param minHistory a workload whose samples cover less is skipped
 * @param staleAfter a workload with no sample for longer is skipped
 */
public record SizingPolicy(
    Method method,
    Model model,
    Duration history,
    Duration minHistory,
    Duration staleAfter,
    Cpu cpu,
    Memory memory) {
  public static final SizingPolicy DEFAULT =
      new SizingPolicy(
          Method.TRIMTAB,
          Model.SMOOTHING,
          Duration.ofDays(14),
          Duration.ofDays(1),
          Duration.ofHours(3),
          new Cpu(0.9, 0.01, 25, false),
          new Memory(Duration.ofDays(2), 0.05, 32, false));

  public SizingPolicy {
    requireSet("method", method);
    requireSet("model", model);
    requireSet("cpu", cpu);
    requireSet("memory", memory);
    requirePositive("history", history);
    requirePositive("stale-after", staleAfter);
    requireWithinHistory("min-history", minHistory, history);
    requireWithinHistory("memory.peak-window", memory.peakWindow(), history);
  }

  /**
   * How CPU is sized.
   *
   * @param percentile the share of a day that the busy level covers
   * @param headroom the share added to the busy level, beside what noise and trend add
   */
  public record Cpu(double percentile, double headroom, long minMillicores, boolean growOnly) {
    public Cpu {
      require(
          percentile > 0 && percentile <= 1,
          "cpu.percentile must be above 0 and at most 1, got " + percentile);
      requireShare("cpu.headroom", headroom);
      require(minMillicores >= 1, "cpu.min-millicores must be at least 1, got " + minMillicores);
    }
  }

  /**
   * How memory is sized.
   *
   * @param peakWindow no request goes under the peak of this much time
   * @param headroom the least share added to that peak; small containers get more
   */
  public record Memory(Duration peakWindow, double headroom, long minMebibytes, boolean growOnly) {
    public Memory {
      requirePositive("memory.peak-window", peakWindow);
      requireShare("memory.headroom", headroom);
      require(minMebibytes >= 1, "memory.min-mebibytes must be at least 1, got " + minMebibytes);
    }
  }

  public SizingPolicy withMethod(Method other) {
    return new SizingPolicy(other, model, history, minHistory, staleAfter, cpu, memory);
  }

  public SizingPolicy withModel(Model other) {
    return new SizingPolicy(method, other, history, minHistory, staleAfter, cpu, memory);
  }

  /** Binders pass null for a missing key. */
  private static void requireSet(String setting, @Nullable Object value) {
    require(value != null, setting + " must be set");
  }

  private static void requirePositive(String setting, Duration span) {
    requireSet(setting, span);
    require(span.toSeconds() >= 1, setting + " must be at least a second, got " + span);
  }

  private static void requireWithinHistory(String setting, Duration span, Duration history) {
    requirePositive(setting, span);
    require(
        span.compareTo(history) <= 0,
        setting + " must not exceed history (" + history + "), got " + span);
  }

  private static void requireShare(String setting, double share) {
    require(
        share >= 0 && share <= 5,
        setting + " must be a share from 0 to 5, such as 0.2 for 20%, got " + share);
  }
}
