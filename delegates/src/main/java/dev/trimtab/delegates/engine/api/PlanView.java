package dev.trimtab.delegates.engine.api;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_ABSENT;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlannedAction;
import dev.trimtab.connectors.store.Reversal;
import dev.trimtab.connectors.store.Reversals;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.Yield;
import dev.trimtab.delegates.loop.Totals;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A plan as /api shows it. A brief one has no actions and no skipped targets.
 *
 * @param open whether it has yet to end
 * @param revertedBy the plans that have taken back some of its actions, or are still to do so
 * @param openActions how many actions have yet to end
 * @param counts how many actions are in each state
 */
public record PlanView(
    String id,
    String kind,
    String cluster,
    String selection,
    String method,
    Optional<String> forecast,
    Optional<String> standingApprovalId,
    String summary,
    String state,
    boolean open,
    Optional<String> reason,
    String requester,
    String runId,
    Optional<String> reverts,
    List<Revert> revertedBy,
    Instant createdAt,
    Instant expiresAt,
    Optional<String> approverGroup,
    Optional<Answer> decision,
    List<Saving> promised,
    List<Saving> realised,
    long openActions,
    Map<String, Long> counts,
    @JsonInclude(NON_ABSENT) Optional<List<ActionView>> actions,
    @JsonInclude(NON_ABSENT) Optional<List<Skip>> skipped) {
  /** Who approved which actions. A rejection approves none. */
  public record Answer(
      String approver, List<Integer> approved, Optional<String> comment, Instant decidedAt) {}

  /** A later plan, with how many actions it has taken back and how many it is still to. */
  public record Revert(String id, String state, long reverted, long waiting) {
    static List<Revert> of(Reversals reversals) {
      return reversals.all().stream()
          .collect(groupingBy(Reversal::planId, LinkedHashMap::new, toList()))
          .values()
          .stream()
          .map(Revert::ofOnePlan)
          .toList();
    }

    private static Revert ofOnePlan(List<Reversal> actions) {
      Reversal any = actions.get(0);
      long done = actions.stream().filter(Reversal::isDone).count();
      return new Revert(any.planId(), any.planState().toString(), done, actions.size() - done);
    }
  }

  /** The plan that takes an action back, and whether it has done so. */
  public record ActionRevert(String id, boolean done) {}

  /**
   * One action. {@code before} and {@code after} have the shape of the plan's kind. {@code risk} is
   * low, medium or high, and absent if it was not assessed.
   */
  public record ActionView(
      int number,
      int wave,
      List<Integer> prerequisites,
      String target,
      @JsonRawValue @Schema(implementation = Object.class) String before,
      @JsonRawValue @Schema(implementation = Object.class) String after,
      String beforeText,
      String afterText,
      String why,
      Optional<String> risk,
      List<Risk> risks,
      String state,
      Optional<String> reason,
      boolean revertible,
      Optional<ActionRevert> revertedBy,
      List<Saving> promised,
      List<Saving> realised) {
    static ActionView of(JournalEntry entry, Reversals reversals, boolean withRisks) {
      PlannedAction a = entry.action();
      return new ActionView(
          a.number(),
          a.wave(),
          a.prerequisites(),
          a.target(),
          a.beforeJson(),
          a.afterJson(),
          a.beforeText(),
          a.afterText(),
          a.why(),
          withRisks ? riskOf(a) : Optional.empty(),
          withRisks ? a.evidence().risks() : List.of(),
          entry.state().toString(),
          entry.status(),
          reversals.leavesToRevert(entry),
          reversals.of(entry).map(one -> new ActionRevert(one.planId(), one.isDone())),
          a.promised(),
          entry.realised());
    }
  }

  static Optional<String> riskOf(PlannedAction action) {
    return action.evidence().level().map(level -> level.name().toLowerCase(Locale.ROOT));
  }

  public static PlanView of(Plan plan, Store store) {
    return of(plan, store, true);
  }

  static PlanView of(Plan plan, Store store, boolean withRisks) {
    List<JournalEntry> entries = store.journal().of(plan.id());
    Reversals reversals = store.journal().reversals(plan.id());
    return of(
        plan,
        store,
        reversals,
        entries.stream().map(Yield::of).toList(),
        Optional.of(
            entries.stream().map(entry -> ActionView.of(entry, reversals, withRisks)).toList()),
        Optional.of(store.plans().skipped(plan.id())));
  }

  public static PlanView brief(Plan plan, Store store) {
    return of(
        plan,
        store,
        store.journal().reversals(plan.id()),
        store.journal().yields(plan.id()),
        Optional.empty(),
        Optional.empty());
  }

  private static PlanView of(
      Plan plan,
      Store store,
      Reversals reversals,
      List<Yield> yields,
      Optional<List<ActionView>> actions,
      Optional<List<Skip>> skipped) {
    Origin origin = plan.origin();
    return new PlanView(
        plan.id(),
        plan.kind(),
        plan.cluster(),
        origin.scope().selection(),
        origin.method(),
        origin.forecast(),
        plan.standingId(),
        plan.summary(),
        plan.state().toString(),
        plan.state().isOpen(),
        plan.reason(),
        origin.requester(),
        origin.runId(),
        origin.reverts(),
        Revert.of(reversals),
        plan.createdAt(),
        plan.expiresAt(),
        plan.approverGroup(),
        store
            .decisions()
            .on(plan.id())
            .map(d -> new Answer(d.approver(), d.approved(), d.comment(), d.decidedAt())),
        Totals.promised(yields.stream()),
        Totals.realised(yields.stream()),
        yields.stream().filter(one -> one.state().isOpen()).count(),
        yields.stream()
            .collect(groupingBy(one -> one.state().toString(), TreeMap::new, counting())),
        actions,
        skipped);
  }
}
