package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlannedAction;
import dev.trimtab.connectors.store.Reversal;
import dev.trimtab.connectors.store.Reversals;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Dependents;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Proposes the inverse of a plan's actions. It restores exactly, so no limit shortens a step. */
public record Reverting(Loop loop) {
  public static final String PROCESS = "revert-plan";
  public static final String PLAN_ID = "planId";
  public static final String ACTIONS = "actions";

  /** Checks a run's variables without calling anything outside, and returns its cluster. */
  public String check(Caller caller, Options options) {
    options.joining(ACTIONS).allowOnly(Set.of(PLAN_ID, ACTIONS));
    String id = options.require(PLAN_ID);
    Plan plan =
        loop.store()
            .plans()
            .find(id)
            .filter(caller::maySee)
            .orElseThrow(
                () ->
                    Refusal.invalid(
                        "There is no plan '"
                            + id
                            + "'. Give its whole id, as /api/plans or `trimtab plans show` does."));
    loop.cluster(plan.cluster());
    List<JournalEntry> applied =
        chosen(loop.store().journal().of(id), options).stream()
            .filter(JournalEntry::wasApplied)
            .toList();
    if (applied.isEmpty()) {
      throw Refusal.invalid(
          "There is nothing to revert: none of these actions of plan %s is in place. The plan is %s."
              .formatted(id, plan.state()));
    }
    Reversals reversals = loop.store().journal().reversals(id);
    if (!isAftercare(caller.name()) && applied.stream().noneMatch(reversals::leavesToRevert)) {
      JournalEntry first = applied.get(0);
      throw Refusal.conflict(
          "Each of these actions has a revert already. Action %d: %s"
              .formatted(first.number(), reversals.of(first).orElseThrow().inWords()));
    }
    return plan.cluster();
  }

  public Outcome plan(Run run, Options options) {
    Plan reverted = loop.store().plans().find(options.require(PLAN_ID)).orElseThrow();
    Origin earlier = reverted.origin();
    Origin origin =
        new Origin(
            run.id(),
            run.requester(),
            earlier.scope(),
            earlier.namespace(),
            "revert",
            false,
            Optional.of(reverted.id()),
            loop.clusterTime(reverted),
            earlier.coolDownSeconds(),
            Optional.empty());
    return propose(
        loop.kind(reverted.kind()), origin, loop.store().journal().of(reverted.id()), options);
  }

  private <A> Outcome propose(
      PlanKind<?, A> kind, Origin origin, List<JournalEntry> all, Options options) {
    Controls<A> controls = Controls.of(kind, origin.scope().cluster());
    List<JournalEntry> latestFirst = new ArrayList<>(chosen(all, options));
    Collections.reverse(latestFirst);
    int lastWave = all.get(all.size() - 1).action().wave();
    Map<String, Action<A>> inverses = new LinkedHashMap<>();
    List<Skip> skipped = new ArrayList<>();
    Dependents dependents = new Dependents(all);
    Reversals reversals = loop.store().journal().reversals(origin.reverts().orElseThrow());
    for (JournalEntry entry : latestFirst) {
      Optional<Reversal> earlier =
          reversals.of(entry).filter(one -> one.isDone() || !isAftercare(origin.requester()));
      List<String> goFirst =
          dependents.of(entry).stream()
              .filter(dependent -> !kind.onlyPrepares(controls.change(entry)))
              .filter(JournalEntry::wasApplied)
              .filter(dependent -> reversals.of(dependent).filter(Reversal::isDone).isEmpty())
              .map(JournalEntry::target)
              .toList();
      Optional<String> obstacle;
      if (!entry.wasApplied()) {
        obstacle = Optional.of("It is " + entry.state() + ", so there is nothing to revert.");
      } else if (earlier.isPresent()) {
        obstacle = earlier.map(Reversal::inWords);
      } else if (!inverses.keySet().containsAll(goFirst)) {
        obstacle = Optional.of("The change to " + String.join(", ", goFirst) + " depends on it.");
      } else {
        obstacle = controls.obstacleToUndo(entry);
      }
      if (obstacle.isPresent()) {
        skipped.add(new Skip(entry.target(), obstacle.get()));
      } else {
        PlannedAction action = entry.action();
        Sequencing order = new Sequencing(lastWave + 1 - action.wave(), goFirst, action.disrupts());
        inverses.put(entry.target(), inverse(entry, controls.change(entry), order));
      }
    }
    Overview shown = loop.store().overviews().of(origin.reverts().orElseThrow()).timeless();
    Proposal<A> proposal = new Proposal<>(List.copyOf(inverses.values()), skipped, any -> shown);
    Map<String, List<Risk>> risks =
        kind.risks(
            origin.scope().cluster(),
            proposal.actions().stream().map(Action::change).toList(),
            origin.observedAt());
    return new Proposals<>(loop, kind, false)
        .store(
            Division.of(loop, kind, origin, new Options(Map.of())),
            proposal.with(one -> one.evidence().plus(risks.getOrDefault(one.target(), List.of()))),
            Integer.MAX_VALUE);
  }

  private static <A> Action<A> inverse(JournalEntry entry, Change<A> change, Sequencing order) {
    return new Action<>(
        change.inverse(),
        entry.laterHarm().map(harm -> harm + " ").orElse("")
            + "Takes back action %d of plan %s.".formatted(entry.number(), entry.planId()),
        entry.action().promised().stream().map(s -> s.withAmount(0 - s.amount())).toList(),
        !entry.action().grows(),
        order,
        new Evidence(List.of(), entry.action().evidence().recipe()));
  }

  private static List<JournalEntry> chosen(List<JournalEntry> all, Options options) {
    Set<Integer> numbers = options.joining(ACTIONS).actionNumbers(ACTIONS, all.size());
    return all.stream()
        .filter(entry -> numbers.isEmpty() ? entry.wasApplied() : numbers.contains(entry.number()))
        .toList();
  }

  /** Harm is reported once, so its revert must not give way to one that may yet be rejected. */
  private static boolean isAftercare(String requester) {
    return requester.equals(Caller.SCHEDULER.name());
  }
}
