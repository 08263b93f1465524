package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.plan.Steps;
import dev.trimtab.algorithms.series.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Sizes containers from their usage. */
public record RightSizer(SizingPolicy policy, Prices prices)
    implements Planner<SizingSnapshot, Resources> {
  /** The full advice, or a skip, for each workload. */
  public Advisory advise(SizingSnapshot snapshot, Budget budget) {
    List<Advice> advice = new ArrayList<>();
    List<Skip> skipped = new ArrayList<>();
    for (Workload workload : snapshot.workloads()) {
      double cores = peak(workload, Usage::cpuCores);
      double bytes = peak(workload, Usage::memoryBytes);
      if (bytes == 0) {
        skipped.add(new Skip(workload.name(), "It has no usage samples."));
        continue;
      }
      Resources peak = new Resources((long) (cores * 1000), (long) bytes);
      Resources advised = new Resources((long) (cores * 1150) + 1, (long) (bytes * 1.15));
      advice.add(
          new Advice(
              workload.name(),
              workload.replicas(),
              workload.requests().orElse(Resources.NONE),
              advised,
              peak,
              peak,
              workload.model().orElse(policy.model()),
              "It peaked at " + peak + "."));
    }
    return new Advisory(advice, skipped);
  }

  @Override
  public Proposal<Resources> plan(SizingSnapshot snapshot, Limits limits, Budget budget) {
    Advisory advisory = advise(snapshot, budget);
    List<Action<Resources>> actions =
        advisory.advice().stream().filter(Advice::changes).map(this::action).toList();
    return limits.apply(new Proposal<>(actions, advisory.skipped()), Steps.whole());
  }

  private Action<Resources> action(Advice advice) {
    boolean grows =
        advice.advised().millicores() > advice.current().millicores()
            || advice.advised().memoryBytes() > advice.current().memoryBytes();
    return new Action<>(
        advice.change(),
        advice.why(),
        Savings.of(advice.change(), advice.replicas(), prices, Saving.Basis.MODELLED),
        grows,
        Sequencing.IN_PLACE);
  }

  private static double peak(Workload workload, Function<Usage, Series> resource) {
    return workload.usage().stream()
        .flatMapToDouble(usage -> Arrays.stream(resource.apply(usage).values()))
        .max()
        .orElse(0);
  }
}
