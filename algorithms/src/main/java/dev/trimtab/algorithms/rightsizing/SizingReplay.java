package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.replay.Replay;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;

/** Runs right-sizing over a trace, as if every plan had been approved at once. */
public record SizingReplay(SizingPolicy policy, LimitPolicy limits, Prices prices) {
  /** Replays the workloads' whole usage. {@code progress} is told the share done, from 0 to 1. */
  public ReplayResult run(List<Workload> trace, Budget budget, DoubleConsumer progress) {
    Optional<CompletableFuture<Figures>> baseline =
        policy.method() == Method.VPA
            ? Optional.empty()
            : Optional.of(CompletableFuture.supplyAsync(() -> vpaFigures(trace, budget)));
    TraceWorld world = replay(policy, trace, budget, progress);
    Figures chosen = Scorer.score(world.timelines(), prices);
    List<Timeline> unchanged =
        trace.stream()
            .filter(workload -> workload.requests().isPresent())
            .map(Timeline::new)
            .toList();
    return new ReplayResult(
        world.timelines().stream().flatMap(timeline -> timeline.changes().stream()).toList(),
        world.neverSized(),
        chosen,
        baseline.map(CompletableFuture::join).orElse(chosen),
        unchanged.isEmpty() ? Optional.empty() : Optional.of(Scorer.score(unchanged, prices)));
  }

  /** The VPA as it ships, whatever the settings. */
  private Figures vpaFigures(List<Workload> trace, Budget budget) {
    TraceWorld world =
        replay(SizingPolicy.DEFAULT.withMethod(Method.VPA), trace, budget, done -> {});
    return Scorer.score(world.timelines(), prices);
  }

  /** Methods that end in the VPA's updater keep its pace, so that the comparison is fair. */
  private TraceWorld replay(
      SizingPolicy settings, List<Workload> trace, Budget budget, DoubleConsumer progress) {
    Replay replay =
        switch (settings.method()) {
          case KRR -> new Replay(Mode.STEADY.cadence(), limits, budget);
          case TRIMTAB -> new Replay(settings.mode().cadence(), settings.limits(limits), budget);
          case VPA -> new Replay(Duration.ofMinutes(1), LimitPolicy.NONE, budget);
          case PAPER -> new Replay(Duration.ofMinutes(5), LimitPolicy.NONE, budget);
        };
    TraceWorld world = new TraceWorld(trace);
    replay.run(new Sizing(settings, prices, new Training()), world, progress);
    return world;
  }
}
