package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Stores a proposal as a plan, keeping one waiting tuning plan for each scope. */
record Proposals(Loop loop) {
  /** A schedule leaves its scope alone while a plan for it waits or is being applied. */
  Optional<Outcome> yieldToOpenPlan(Origin origin) {
    return origin.requester().equals(Caller.SCHEDULER.name())
        ? rivals(origin).stream()
            .findFirst()
            .map(plan -> Outcome.nothing("Plan " + plan.id() + " for this scope is still open."))
        : Optional.empty();
  }

  <A> Outcome store(Origin origin, PlanKind<?, A> kind, Proposal<A> proposal) {
    return loop.store()
        .write(
            () -> {
              loop.store().take(Store.Turn.PROPOSE);
              return yieldToOpenPlan(origin).orElseGet(() -> replace(origin, kind, proposal));
            });
  }

  private <A> Outcome replace(Origin origin, PlanKind<?, A> kind, Proposal<A> proposal) {
    List<Plan> superseded = supersede(origin);
    if (origin.tuning()) {
      loop.store().reasons().replace(origin.scope(), proposal, loop.now());
      loop.store().holds().dropLapsed(origin.scope(), origin.observedAt());
    }
    if (proposal.actions().isEmpty()) {
      return new Outcome(Optional.empty(), nothingToDo(proposal.skipped()), superseded);
    }
    Plan plan =
        loop.store()
            .plans()
            .add(
                origin,
                summary(origin, kind, proposal.actions()),
                Waves.of(proposal.actions(), kind, loop.apply()),
                proposal.skipped(),
                loop.now(),
                loop.now().plus(loop.approval().expiry()));
    loop.recorder()
        .plan(
            plan,
            PlanState.PROPOSED,
            origin.requester(),
            plan.summary(),
            loop.store().journal().of(plan.id()));
    return new Outcome(Optional.of(plan), plan.summary(), superseded);
  }

  private List<Plan> supersede(Origin origin) {
    String reason = "Superseded by the run " + origin.runId() + ".";
    List<Plan> superseded = new ArrayList<>();
    for (Plan rival : rivals(origin)) {
      if (rival.state() == PlanState.PROPOSED
          && new Endings(loop).withdraw(rival, PlanState.SUPERSEDED, origin.requester(), reason)) {
        superseded.add(rival);
      }
    }
    return superseded;
  }

  private List<Plan> rivals(Origin origin) {
    return loop.store().plans().open().stream()
        .filter(plan -> origin.tuning() && plan.origin().tuning())
        .filter(plan -> plan.origin().scope().equals(origin.scope()))
        .toList();
  }

  private static String nothingToDo(List<Skip> skipped) {
    if (skipped.isEmpty()) {
      return "Nothing to do: the selection matches nothing.";
    }
    Skip first = skipped.get(0);
    return "Nothing to do: %d left alone, such as %s. %s"
        .formatted(skipped.size(), first.target(), first.reason());
  }

  private static <A> String summary(Origin origin, PlanKind<?, A> kind, List<Action<A>> actions) {
    List<Saving> totals =
        Saving.totals(actions.stream().flatMap(action -> action.savings().stream()).toList());
    return "%s%s in %s%s: %s"
        .formatted(
            origin.reverts().isPresent() ? "Revert: " : "",
            kind.headline(actions.size()),
            origin.scope().cluster(),
            origin.namespace().map("/"::concat).orElse(""),
            Totals.inWords(totals));
  }
}
