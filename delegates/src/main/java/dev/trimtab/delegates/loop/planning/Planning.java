package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Scope;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Infeasible;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Observes a cluster and plans one kind of change to it, within the limits. */
public record Planning(Loop loop) {
  private static final String CLUSTER = "cluster";

  /** Checks a run's variables without calling anything outside, and returns its cluster. */
  public String check(String kindName, Options options) {
    PlanKind<?, ?> kind = loop.kind(kindName);
    Set<String> names = new HashSet<>(kind.optionNames());
    names.add(CLUSTER);
    options.allowOnly(names);
    String cluster = options.require(CLUSTER);
    loop.cluster(cluster);
    kind.check(cluster, options);
    return cluster;
  }

  public Outcome plan(Run run, Options options) {
    try {
      return plan(loop.kind(run.processKey()), run, options);
    } catch (Infeasible e) {
      return Outcome.infeasible(String.valueOf(e.getMessage()));
    }
  }

  private <S, A> Outcome plan(PlanKind<S, A> kind, Run run, Options options) {
    Brief<S, A> brief = kind.brief(run.cluster(), options);
    Instant now = loop.cluster(run.cluster()).now();
    Scope scope = new Scope(kind.name(), run.cluster(), brief.selection());
    LimitPolicy policy = brief.limits().apply(loop.limits());
    Origin origin =
        new Origin(
            run.id(),
            run.requester(),
            scope,
            brief.namespace(),
            brief.method(),
            brief.tuning(),
            Optional.empty(),
            now,
            policy.coolDown().toSeconds(),
            Optional.empty());
    Division division = Division.of(loop, kind, origin, options);
    Proposals<A> proposals = new Proposals<>(loop, kind, brief.perishable());
    return proposals
        .whyNotPlan(division)
        .map(Outcome::nothing)
        .orElseGet(
            () -> {
              S snapshot = brief.observer().apply(now);
              Limits limits =
                  new Limits(
                      division.owned().isEmpty() ? policy : ofAnySize(policy),
                      now,
                      loop.store().holds().inForce(scope, now));
              Division forecast = division.withForecast(brief.forecast().apply(snapshot));
              Proposal<A> proposal = brief.planner().plan(snapshot, limits, Budget.DEFAULT);
              return Optional.of(origin)
                  .filter(asked -> asked.tuning() && Rivals.isScheduled(asked))
                  .flatMap(scheduled -> kind.whyNotDue(snapshot, proposal))
                  .map(Outcome::nothing)
                  .orElseGet(() -> proposals.store(forecast, proposal, policy.maxActions()));
            });
  }

  /** Parts are capped once they are known, or one namespace could fill the whole run. */
  private static LimitPolicy ofAnySize(LimitPolicy policy) {
    return new LimitPolicy(
        Integer.MAX_VALUE, policy.maxShrink(), policy.maxGrowth(), policy.coolDown());
  }
}
