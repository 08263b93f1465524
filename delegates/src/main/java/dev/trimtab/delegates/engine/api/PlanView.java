package dev.trimtab.delegates.engine.api;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlannedAction;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Totals;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A plan with its actions, as /api shows it. */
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
    List<ActionView> actions,
    List<Skip> skipped) {
  /** Who approved which actions. A rejection approves none. */
  public record Answer(
      String approver, List<Integer> approved, Optional<String> comment, Instant decidedAt) {}

  /** One action. {@code before} and {@code after} have the shape of the plan's kind. */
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
          entry.state().toString(),
          entry.awaitsUndo() ? entry.undoCause() : entry.reason(),
          a.promised(),
          entry.realised());
    }
  }

  public static PlanView of(Plan plan, Store store) {
    Origin origin = plan.origin();
    List<JournalEntry> entries = store.journal().of(plan.id());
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
        Totals.promised(entries),
        Totals.realised(entries),
        entries.stream().map(ActionView::of).toList(),
        store.plans().skipped(plan.id()));
  }
}
