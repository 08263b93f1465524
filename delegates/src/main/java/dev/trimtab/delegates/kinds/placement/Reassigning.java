package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Planner;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Brief;
import dev.trimtab.delegates.loop.Choice;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Owners;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Moves running pods: to lower the two costs, or to empty a host.
 *
 * @param watch how long a moved pod must stay healthy
 */
public record Reassigning(
    Function<String, PodSite> sites, PlacementPolicy policy, Owners owners, Duration watch)
    implements PlanKind<Survey, Spot> {
  public static final String NAME = "reassign-containers";

  private static final int MOST_MOVES = 1_000_000;
  private static final String HOST_NAME = "[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Spot> stateType() {
    return Spot.class;
  }

  @Override
  public String describe(Spot spot) {
    return spot.toString();
  }

  @Override
  public String headline(List<Change<Spot>> changes) {
    long moves = changes.stream().filter(change -> !Spot.isCordon(change)).count();
    String pods = moves + (moves == 1 ? " pod" : " pods");
    return changes.stream()
        .filter(Spot::isCordon)
        .findFirst()
        .map(Change::after)
        .map(host -> (host.cordoned() ? "Cordon " : "Uncordon ") + host.host())
        .map(cordon -> moves == 0 ? cordon : cordon + " and move " + pods)
        .orElse("Move " + pods);
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("maxMoves", "drain", "method");
  }

  @Override
  public Brief<Survey, Spot> brief(String cluster, Options options) {
    PodSite site = sites.apply(cluster);
    Optional<Integer> maxMoves = options.number("maxMoves", 1, MOST_MOVES);
    Optional<String> drain = options.get("drain").map(Reassigning::checkedHost);
    Method method = policy.methodIn(options);
    if (drain.isEmpty() && options.get("method").isPresent() && method != Method.DEFAULT) {
      throw Refusal.invalid(
          "The method '%s' picks hosts for pods that must move, so it goes only with 'drain'."
              .formatted(method));
    }
    // The loop names a namespace when it asks for the scope of its owners' part.
    Selection part = new Selection(options.get("namespace"), Map.of());
    return new Brief<>(
        drain.map(host -> ("drain " + host + " " + part).strip()).orElse(part.toString()),
        part.namespace(),
        (drain.isPresent() ? method : Method.DEFAULT).label(),
        drain.isEmpty(),
        false,
        now -> site.pods().survey(),
        drain
            .<Planner<Survey, Spot>>map(
                host ->
                    new DrainPlanner(
                        host, maxMoves.orElse(MOST_MOVES), method, owners.in(cluster).keySet()))
            .orElse(new BalancePlanner(maxMoves.orElse(policy.maxMoves()))),
        survey -> Optional.empty(),
        UnaryOperator.identity());
  }

  /** Spread rules alone keep most pairs apart, so communication counts by what could be saved. */
  @Override
  public Optional<String> whyNotDue(Survey survey, Proposal<Spot> proposal) {
    Costs now = Costs.of(survey.cluster());
    double avoidable =
        proposal.actions().stream()
                .flatMap(action -> action.savings().stream())
                .filter(saving -> saving.what().equals(Gains.COMMUNICATION))
                .mapToDouble(Saving::amount)
                .sum()
            / Math.max(1, now.communication());
    if (Gains.points(now) > policy.imbalanceThreshold()
        || avoidable > policy.communicationThreshold()) {
      return Optional.empty();
    }
    return Optional.of(
        ("Neither cost is past its threshold. Imbalance is %d points (threshold %d), and moves"
                + " could lower communication by %d%% (threshold %d%%).")
            .formatted(
                Math.round(Gains.points(now)),
                Math.round(policy.imbalanceThreshold()),
                Math.round(100 * Math.max(0, avoidable)),
                Math.round(100 * policy.communicationThreshold())));
  }

  @Override
  public List<Skip> recheck(String cluster, List<Change<Spot>> approved, Instant observedAt) {
    List<Change<Spot>> moves = approved.stream().filter(one -> !Spot.isCordon(one)).toList();
    return moves.isEmpty()
        ? List.of()
        : MoveCheck.unsafe(sites.apply(cluster).pods().survey(), moves);
  }

  @Override
  public boolean onlyPrepares(Change<Spot> change) {
    return Spot.isCordon(change);
  }

  @Override
  public String lockOf(String target) {
    return Spot.workloadOf(target);
  }

  @Override
  public Map<String, List<Choice>> choices() {
    return policy.choices();
  }

  @Override
  public Actuator<Spot> actuator(String cluster) {
    PodSite site = sites.apply(cluster);
    return new Mover(site.pods(), new Watch(site.clock(), watch));
  }

  private static String checkedHost(String name) {
    if (!name.matches(HOST_NAME)) {
      throw Refusal.invalid(
          "The variable 'drain' is '%s', but must be the name of one node.".formatted(name));
    }
    return name;
  }
}
