package dev.trimtab.algorithms.rightsizing;

import dev.trimtab.algorithms.forecast.Model;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The planner itself. Between plans it keeps what is costly to work out again, such as trained
 * models, so one instance serves one cluster or trace, with time moving forward.
 */
final class Sizing implements Planner<SizingSnapshot, Resources> {
  private static final String ALREADY_SIZED = "Its requests need no change.";

  private final SizingPolicy policy;
  private final Prices prices;
  private final Rule rule;
  private final Forecasters forecasters;

  Sizing(SizingPolicy policy, Prices prices, Forecasters forecasters) {
    this.forecasters = forecasters;
    this.policy = policy;
    this.prices = prices;
    this.rule =
        switch (policy.method()) {
          case TRIMTAB ->
              policy.mode() == Mode.FOLLOW ? new FollowRule(policy) : new SteadyRule(policy);
          case VPA -> new VpaRule();
          case KRR -> new KrrRule();
          case PAPER -> new PaperRule();
        };
  }

  @Override
  public Proposal<Resources> plan(SizingSnapshot snapshot, Limits limits, Budget budget) {
    List<Skip> skipped = new ArrayList<>();
    List<History> usable = usable(snapshot, skipped);
    Forecasts forecasts = forecasters.readyFor(rule.forecasts() ? usable : List.of(), budget);
    List<Sized> due = new ArrayList<>();
    for (Sized sized : sizeAll(usable, forecasts)) {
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
    List<History> usable = usable(snapshot, skipped);
    Forecasts forecasts = forecasters.readyFor(usable, budget);
    return new Advisory(
        sizeAll(usable, forecasts).parallelStream()
            .sorted(Sized.mostUrgentFirst(prices))
            .map(sized -> advice(sized, forecasts))
            .toList(),
        skipped);
  }

  /** Workloads that cannot be sized go to {@code skipped}. */
  List<History> usable(SizingSnapshot snapshot, List<Skip> skipped) {
    List<History> usable = new ArrayList<>();
    for (Workload workload : snapshot.workloads()) {
      History history = new History(workload, snapshot.now(), policy);
      history
          .whyUnusable()
          .or(() -> rule.objection(history))
          .ifPresentOrElse(
              reason -> skipped.add(new Skip(workload.name(), reason)), () -> usable.add(history));
    }
    return usable;
  }

  Set<Model> modelsUsed(SizingSnapshot snapshot) {
    Set<Model> used = EnumSet.noneOf(Model.class);
    for (Workload workload : snapshot.workloads()) {
      Model wanted = workload.model().orElse(policy.model());
      used.add(forecasters.offers(wanted) ? wanted : Forecasts.STAND_IN);
    }
    return rule.forecasts() ? used : Set.of();
  }

  /** Each workload is sized on its own, so the number of threads changes nothing. */
  private List<Sized> sizeAll(List<History> usable, Forecasts forecasts) {
    return usable.parallelStream().map(history -> size(history, forecasts)).toList();
  }

  private Sized size(History history, Forecasts forecasts) {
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

  private Advice advice(Sized sized, Forecasts forecasts) {
    History history = sized.history();
    Recommendation recommendation = sized.recommendation();
    Resources current = history.current();
    Resources advised = rule.keeps(current, recommendation) ? current : recommendation.target();
    Duration peakWindow = policy.peakWindow();
    return new Advice(
        history.name(),
        history.replicas(),
        current,
        advised,
        Resource.each(
            resource -> resource.covering(history.worst(resource).latest(peakWindow).peak())),
        Resource.each(resource -> resource.covering(forecasts.highest(history, resource))),
        forecasts.model(history),
        advised.equals(current)
            ? sized.reasonToWait().orElse(ALREADY_SIZED)
            : Wording.explain(sized.changeTo(advised), recommendation));
  }
}
