package dev.trimtab.delegates.loop.planning;

import static java.util.stream.Collectors.toSet;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.Draft;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.Approvals;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stores each part of a proposal: what a standing approval covers as an approved plan, and the rest
 * as a plan for a person. One tuning plan waits for each scope.
 */
record Proposals<A>(Loop loop, PlanKind<?, A> kind, boolean perishable) {
  /** Two five-minute cycles. By then a newer plan knows better. */
  private static final Duration SHELF_LIFE = Duration.ofMinutes(10);

  /** Long enough to answer and for a first wave's watch. Then a fresh plan takes its place. */
  private static final Duration TIME_TO_ANSWER = Duration.ofHours(1);

  /** Empty if any part can be planned. */
  Optional<String> whyNotPlan(Division division) {
    Rivals rivals = Rivals.now(loop);
    return division.parts().stream().allMatch(part -> whyNotPlan(part, rivals).isPresent())
        ? whyNotPlan(division.whole(), rivals)
        : Optional.empty();
  }

  /** A schedule gives way to an open plan, and no perishable plan is made that could not start. */
  private Optional<String> whyNotPlan(Origin origin, Rivals rivals) {
    boolean covered = new StandingDesk(loop).covering(origin).isPresent();
    if (!covered || !perishable) {
      return rivals
          .inTheWayOf(origin, plan -> !covered || plan.standingId().isPresent())
          .map(plan -> "Plan " + plan.id() + " for this scope is still open.");
    }
    Pause pause = loop.store().pauses().current();
    if (pause.isOn()) {
      return Optional.of(PauseSwitch.explain(pause));
    }
    return loop.cluster(origin.scope().cluster()).allowsChanges()
        ? Optional.empty()
        : Optional.of("No change window is open.");
  }

  /** {@code most} is how many actions all the parts may have together. */
  Outcome store(Division division, Proposal<A> proposal, int most) {
    Actuator<A> actuator = kind.actuator(division.whole().scope().cluster());
    Map<Origin, Proposal<A>> parts =
        division.divide(proposal.with(one -> one.evidence().plus(commonRisks(one, actuator))));
    return loop.store()
        .write(
            () -> {
              loop.store().take(Store.Turn.PROPOSE);
              return storeFreeParts(division.whole(), parts, most);
            });
  }

  private Outcome storeFreeParts(Origin whole, Map<Origin, Proposal<A>> parts, int most) {
    Rivals rivals = Rivals.now(loop);
    Map<Origin, Proposal<A>> free = new LinkedHashMap<>();
    List<String> obstacles = new ArrayList<>();
    parts.forEach(
        (part, own) ->
            whyNotPlan(part, rivals).ifPresentOrElse(obstacles::add, () -> free.put(part, own)));
    List<Plan> superseded = new ArrayList<>();
    List<Action<A>> planned = new ArrayList<>();
    // Of a warning that every part has, the last wording stays: that for the rest, which is whole.
    Map<String, Skip> skipped = new LinkedHashMap<>();
    Shares.of(free, most)
        .forEach(
            (part, share) -> {
              superseded.addAll(rivals.supersedeBy(part));
              Proposal<A> stored = storePart(part, share, rivals);
              planned.addAll(stored.actions());
              stored.skipped().forEach(skip -> skipped.put(skip.target(), skip));
            });
    if (whole.tuning()) {
      loop.store()
          .reasons()
          .replace(
              whole.scope(), new Proposal<>(planned, List.copyOf(skipped.values())), loop.now());
      loop.store().holds().dropLapsed(whole.scope(), whole.observedAt());
    }
    return new Outcome(
        loop.store().plans().ofRun(whole.runId()),
        obstacles.stream().findFirst().orElseGet(() -> nothingToDo(List.copyOf(skipped.values()))),
        superseded,
        true);
  }

  /** What any kind of action can put at stake. */
  private List<Risk> commonRisks(Action<A> action, Actuator<A> actuator) {
    List<Risk> risks = new ArrayList<>();
    if (action.sequencing().disrupts().isPresent()
        && action.evidence().risks().stream().map(Risk::what).noneMatch(Risk.RESTARTS::equals)) {
      risks.add(new Risk(Risk.RESTARTS, 1, Risk.Measure.COUNT, Risk.Level.MEDIUM));
    }
    if (actuator.whyIrreversible(action.change()).isPresent()) {
      risks.add(Risk.IRREVERSIBLE);
    }
    return risks;
  }

  /** Returns what became of its targets. */
  private Proposal<A> storePart(Origin origin, Proposal<A> proposal, Rivals rivals) {
    Optional<StandingApproval> standing = new StandingDesk(loop).covering(origin);
    Coverage<A> parts =
        standing
            .map(s -> divide(proposal.actions(), s, origin))
            .orElse(new Coverage<>(List.of(), proposal.actions()));
    List<Action<A>> forAPerson = parts.outside();
    List<Skip> skipped = new ArrayList<>(proposal.skipped());
    Optional<Plan> open = rivals.inTheWayOf(origin, plan -> plan.standingId().isEmpty());
    if (open.isPresent()) {
      String reason =
          "It is outside the standing approval, and plan "
              + open.get().id()
              + " is with a person already.";
      forAPerson.forEach(action -> skipped.add(new Skip(action.target(), reason)));
      forAPerson = List.of();
    }
    if (!parts.within().isEmpty()) {
      // Its skipped targets would be nearly all of the cluster, every five minutes.
      List<Skip> told = origin.tuning() ? List.of() : skipped;
      Plan plan = add(origin, standing, new Proposal<>(parts.within(), told, proposal.presenter()));
      new Approvals(loop).approveUnder(standing.orElseThrow(), plan);
    }
    if (!forAPerson.isEmpty()) {
      List<Skip> told = perishable && Rivals.isScheduled(origin) ? List.of() : skipped;
      add(origin, Optional.empty(), new Proposal<>(forAPerson, told, proposal.presenter()));
    }
    return new Proposal<>(
        Stream.concat(parts.within().stream(), forAPerson.stream()).toList(), skipped);
  }

  private Coverage<A> divide(List<Action<A>> actions, StandingApproval standing, Origin origin) {
    int room = new StandingDesk(loop).room(standing, origin.observedAt());
    return Coverage.of(actions, kind, standing.bounds(), room);
  }

  Plan add(Origin origin, Optional<StandingApproval> standing, Proposal<A> proposal) {
    List<Action<A>> actions = proposal.actions();
    Overview overview =
        proposal.presenter().of(actions.stream().map(Action::target).collect(toSet()));
    boolean oneWave = kind.isAllOrNothing() || (perishable && standing.isPresent());
    Draft draft =
        new Draft(
            origin,
            standing.map(StandingApproval::id),
            oneWave,
            summary(origin, actions, overview),
            oneWave
                ? Waves.of(actions, kind, actions.size(), actions.size())
                : Waves.of(actions, kind, loop.apply().firstWave(), loop.apply().waveSize()),
            proposal.skipped(),
            loop.now().plus(lifetime(origin, standing.isPresent())));
    Plan plan = loop.store().plans().add(draft, loop.now());
    loop.store().overviews().add(plan.id(), overview);
    loop.owners()
        .of(plan.cluster(), origin.namespace())
        .ifPresent(group -> loop.store().plans().ask(plan.id(), group));
    loop.recorder()
        .plan(
            plan,
            PlanState.PROPOSED,
            origin.requester(),
            plan.summary(),
            loop.store().journal().of(plan.id()));
    return plan;
  }

  private Duration lifetime(Origin origin, boolean covered) {
    boolean keeps = !covered && !Rivals.isScheduled(origin) && kind.keepsWhenAskedFor();
    Duration usual = loop.approval().expiry();
    return perishable && !keeps
        ? Collections.min(List.of(usual, covered ? SHELF_LIFE : TIME_TO_ANSWER))
        : usual;
  }

  private static String nothingToDo(List<Skip> skipped) {
    if (skipped.isEmpty()) {
      return "Nothing to do: the selection matches nothing.";
    }
    Skip first = skipped.get(0);
    return "Nothing to do: %d left alone, such as %s. %s"
        .formatted(skipped.size(), first.target(), first.reason());
  }

  private String summary(Origin origin, List<Action<A>> actions, Overview overview) {
    List<Saving> totals =
        Totals.expected(
            actions.stream().flatMap(action -> action.savings().stream()), overview.figures());
    return "%s%s in %s%s%s"
        .formatted(
            origin.reverts().isPresent() ? "Revert: " : "",
            kind.headline(actions.stream().map(Action::change).toList()),
            origin.scope().cluster(),
            origin.namespace().map("/"::concat).orElse(""),
            totals.isEmpty() ? "" : ": " + Totals.inWords(totals));
  }
}
