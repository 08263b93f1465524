package dev.trimtab.delegates.engine.api;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_ABSENT;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlannedAction;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.Yield;
import dev.trimtab.delegates.loop.Totals;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A plan as /api shows it. A brief one has no actions and no skipped targets.
 *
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
    Optional<String> reason,
    String requester,
    String runId,
    Optional<String> reverts,
    Instant createdAt,
    Instant expiresAt,
    Optional<String> approverGroup,
    Optional<Answer> decision,
    List<Saving> promised,
    List<Saving> realised,
    Map<String, Long> counts,
    @JsonInclude(NON_ABSENT) Optional<List<ActionView>> actions,
    @JsonInclude(NON_ABSENT) Optional<List<Skip>> skipped) {
  /** Who approved which actions. A rejection approves none. */
  public record Answer(
      String approver, List<Integer> approved, Optional<String> comment, Instant decidedAt) {}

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
      List<Saving> promised,
      List<Saving> realised) {
    static ActionView of(JournalEntry entry) {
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
          riskOf(a),
          a.evidence().risks(),
          entry.state().toString(),
          entry.awaitsUndo() ? entry.undoCause() : entry.reason(),
          a.promised(),
          entry.realised());
    }
  }

  static Optional<String> riskOf(PlannedAction action) {
    return action.evidence().level().map(level -> level.name().toLowerCase(Locale.ROOT));
  }

  public static PlanView of(Plan plan, Store store) {
    List<JournalEntry> entries = store.journal().of(plan.id());
    return of(
        plan,
        store,
        entries.stream().map(Yield::of).toList(),
        Optional.of(entries.stream().map(ActionView::of).toList()),
        Optional.of(store.plans().skipped(plan.id())));
  }

  public static PlanView brief(Plan plan, Store store) {
    return of(plan, store, store.journal().yields(plan.id()), Optional.empty(), Optional.empty());
  }

  private static PlanView of(
      Plan plan,
      Store store,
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
        plan.reason(),
        origin.requester(),
        origin.runId(),
        origin.reverts(),
        plan.createdAt(),
        plan.expiresAt(),
        plan.approverGroup(),
        store
            .decisions()
            .on(plan.id())
            .map(d -> new Answer(d.approver(), d.approved(), d.comment(), d.decidedAt())),
        Totals.promised(yields.stream()),
        Totals.realised(yields.stream()),
        yields.stream()
            .collect(groupingBy(one -> one.state().toString(), TreeMap::new, counting())),
        actions,
        skipped);
  }
}
