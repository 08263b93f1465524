package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The planner itself. Between plans it keeps what is costly to work out again, such as trained
 * models, so one instance serves one cluster or trace, with time moving forward.
 */
final class Sizing implements Planner<SizingSnapshot, Resources> {
  private static final String ALREADY_SIZED = "Its requests need no change.";

  private final SizingPolicy policy;
  private final Prices prices;
  private final Rule rule;
  private final Forecasts forecasts = new Forecasts();

  Sizing(SizingPolicy policy, Prices prices) {
    this.policy = policy;
    this.prices = prices;
    this.rule =
        switch (policy.method()) {
          case TRIMTAB -> new SteadyRule(policy);
          case VPA -> new VpaRule();
          case KRR -> new KrrRule();
          case PAPER -> new PaperRule();
        };
  }

  @Override
  public Proposal<Resources> plan(SizingSnapshot snapshot, Limits limits, Budget budget) {
    List<Skip> skipped = new ArrayList<>();
    List<Sized> due = new ArrayList<>();
    for (Sized sized : sizeAll(snapshot, budget, skipped)) {
      sized
          .reasonToWait()
          .ifPresentOrElse(
              reason -> skipped.add(new Skip(sized.history().name(), reason)),
              () -> due.add(sized));
    }
    SizingSteps steps = new SizingSteps(prices);
    List<Action<Resources>> actions =
        due.stream().sorted(Sized.mostUrgentFirst(prices)).map(steps::whole).toList();
    return limits.apply(new Proposal<>(actions, skipped), steps);
  }

  Advisory advise(SizingSnapshot snapshot, Budget budget) {
    List<Skip> skipped = new ArrayList<>();
    List<Sized> all = sizeAll(snapshot, budget, skipped);
    return new Advisory(
        all.stream().sorted(Sized.mostUrgentFirst(prices)).map(this::advice).toList(), skipped);
  }

  /** Workloads that cannot be sized go to {@code skipped}. */
  private List<Sized> sizeAll(SizingSnapshot snapshot, Budget budget, List<Skip> skipped) {
    List<History> usable = new ArrayList<>();
    for (Workload workload : snapshot.workloads()) {
      History history = new History(workload, snapshot.now(), policy);
      history
          .whyUnusable()
          .or(() -> rule.objection(history))
          .ifPresentOrElse(
              reason -> skipped.add(new Skip(workload.name(), reason)), () -> usable.add(history));
    }
    forecasts.learnFrom(usable, budget);
    return usable.stream().map(this::size).toList();
  }

  private Sized size(History history) {
    Resources current = history.current();
    Recommendation wanted = rule.recommend(history, forecasts);
    Recommendation allowed =
        new Recommendation(
            wanted.cpu().noLowerThan(policy.cpu().growOnly() ? current.millicores() : 0),
            wanted.memory().noLowerThan(policy.memory().growOnly() ? current.memoryBytes() : 0));
    Optional<String> reasonToWait = rule.reasonToWait(history, allowed);
    if (reasonToWait.isPresent() && allowed.admits(current) && !wanted.admits(current)) {
      reasonToWait = Optional.of("It requests more than it needs, but grow-only is set.");
    }
    return new Sized(history, allowed, reasonToWait);
  }

  private Advice advice(Sized sized) {
    History history = sized.history();
    Recommendation recommendation = sized.recommendation();
    Resources current = history.current();
    Resources advised = rule.keeps(current, recommendation) ? current : recommendation.target();
    Duration peakWindow = policy.memory().peakWindow();
    return new Advice(
        history.name(),
        history.replicas(),
        current,
        advised,
        Resource.each(
            resource -> resource.covering(history.worst(resource).latest(peakWindow).peak())),
        Resource.each(resource -> resource.covering(forecasts.highest(history, resource))),
        history.model(),
        advised.equals(current)
            ? sized.reasonToWait().orElse(ALREADY_SIZED)
            : Wording.explain(sized.changeTo(advised), recommendation));
  }
}
