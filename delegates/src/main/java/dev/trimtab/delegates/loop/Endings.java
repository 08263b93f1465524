package dev.trimtab.delegates.loop;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.notices.Announcer;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The ways that a plan ends. Each leaves a true state, no locks, and a line in the ledger. */
public record Endings(Loop loop) {
  public static final String DELETED = "Its process instance was deleted.";

  /** Ends a plan that was never approved. Returns false if it has been answered meanwhile. */
  public boolean withdraw(Plan plan, PlanState end, String actor, String reason) {
    Store store = loop.store();
    return store.write(
        () -> {
          Plan current = store.plans().lock(plan.id());
          if (current.state() != PlanState.PROPOSED) {
            return false;
          }
          store.plans().move(current, end, Optional.of(reason));
          store.journal().skipPending(plan.id(), "The plan was not approved.");
          loop.recorder().plan(plan, end, actor, reason, List.of());
          return true;
        });
  }

  /** Ends an approved plan as its actions say. */
  public void settle(Plan plan) {
    settle(plan, Recorder.TRIMTAB, "");
  }

  /** Ends a plan whose process instance is gone. Aftercare looks after what it leaves in place. */
  public void abandon(Plan plan, String actor, String reason) {
    if (withdraw(plan, PlanState.REJECTED, actor, reason)) {
      return;
    }
    Journal journal = loop.store().journal();
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              journal.skipPending(plan.id(), reason);
              for (JournalEntry entry : journal.inHand(plan.id())) {
                if (entry.state() == ActionState.APPLYING || entry.awaitsUndo()) {
                  String cause = entry.undoCause().map(harm -> harm + " ").orElse("");
                  leave(
                      plan,
                      entry,
                      ActionState.FAILED,
                      cause + reason + " The change may be in place: check the target.");
                } else if (entry.state() == ActionState.APPLIED) {
                  leave(plan, entry, ActionState.APPLIED, reason + " It was not verified.");
                }
              }
              settle(plan, actor, reason + " ");
            });
  }

  /** A run succeeds only if its plans were verified. The fallback says why it has no ended plan. */
  public void endRun(Run run, String fallback) {
    List<Plan> plans = loop.store().plans().ofRun(run.id());
    boolean verified =
        !plans.isEmpty() && plans.stream().allMatch(plan -> plan.state() == PlanState.VERIFIED);
    String reason =
        plans.stream()
            .filter(plan -> !plan.state().isOpen())
            .map(
                plan ->
                    "The plan%s%s is %s. %s"
                        .formatted(
                            plan.origin()
                                .namespace()
                                .filter(any -> plans.size() > 1)
                                .map(" for "::concat)
                                .orElse(""),
                            plan.standingId().isPresent() ? " under the standing approval" : "",
                            plan.state(),
                            plan.reason().orElse("")))
            .reduce((first, second) -> first + " " + second)
            .orElse(fallback);
    endRun(run, verified, reason);
  }

  /** Every run ends here. The first ending counts. */
  public void endRun(Run run, boolean succeeded, String reason) {
    Store store = loop.store();
    store.run(
        () -> {
          if (store.runs().end(run.id(), succeeded, reason, loop.now())) {
            new Announcer(loop).runEnded(run);
          }
        });
  }

  private void leave(Plan plan, JournalEntry entry, ActionState state, String reason) {
    loop.store().journal().move(entry, state, Optional.of(reason));
    loop.recorder().action(plan, entry, "action-abandoned", reason);
  }

  private void settle(Plan plan, String actor, String cause) {
    Store store = loop.store();
    store.run(
        () -> {
          Plan current = store.plans().lock(plan.id());
          if (current.state() != PlanState.APPROVED && current.state() != PlanState.APPLYING) {
            return;
          }
          List<JournalEntry> entries = store.journal().of(plan.id());
          PlanState end = stateOf(entries);
          String reason =
              cause
                  + Totals.tally(
                      entries.stream().collect(groupingBy(JournalEntry::state, counting())))
                  + (entries.stream().allMatch(entry -> entry.action().promised().isEmpty())
                      ? ""
                      : Totals.outcome(Totals.promised(entries), Totals.realised(entries)))
                  + ".";
          store.plans().move(current, end, Optional.of(reason));
          store.journal().putDown(plan.id());
          store.locks().free(plan);
          Bookkeeping counted = Bookkeeping.of(plan, entries, store);
          loop.recorder().plan(plan, end, actor, reason, counted);
          store.statistics().savings().add(plan.cluster(), counted.balances(), loop.now());
          if (entries.stream().anyMatch(entry -> entry.state() == ActionState.UNDONE)) {
            new Announcer(loop).rolledBack(plan);
          }
        });
  }

  private static PlanState stateOf(List<JournalEntry> entries) {
    Set<ActionState> states = entries.stream().map(JournalEntry::state).collect(toSet());
    if (EnumSet.of(ActionState.VERIFIED, ActionState.EXCLUDED).containsAll(states)) {
      return PlanState.VERIFIED;
    }
    boolean anyLeftInPlace = entries.stream().anyMatch(JournalEntry::mayBeInPlace);
    return states.contains(ActionState.UNDONE) && !anyLeftInPlace
        ? PlanState.ROLLED_BACK
        : PlanState.PARTLY_APPLIED;
  }
}
