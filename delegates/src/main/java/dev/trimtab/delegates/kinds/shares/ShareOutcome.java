package dev.trimtab.delegates.kinds.shares;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Decision;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How a run of change-share ended, for the review that called it. */
public record ShareOutcome(Kind kind, String reason, String approver) {
  /** {@link ShareBook} explains each. */
  public enum Kind {
    DONE,
    REJECTED,
    EXPIRED,
    FAILED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Reads it from the ended run, and enters a change that was made in the book. */
  public static ShareOutcome enter(Loop loop, ShareBook book, Project project, Run run) {
    List<Plan> plans = loop.store().plans().ofRun(run.id());
    if (plans.isEmpty()) {
      // Only a withdrawal can find nothing to do.
      if (run.succeeded()) {
        enterWithdrawal(book, project, run);
      }
      return new ShareOutcome(
          run.succeeded() ? Kind.DONE : Kind.FAILED, run.reason().orElse(""), "");
    }
    Plan plan = plans.get(0);
    JournalEntry action = loop.store().journal().of(plan.id()).get(0);
    Optional<Decision> decision = loop.store().decisions().on(plan.id());
    String approver = decision.map(Decision::approver).orElse("");
    String comment = decision.flatMap(Decision::comment).orElse("");
    if (plan.state() == PlanState.VERIFIED) {
      Quota after = Controls.change(action, Quota.class).after();
      if (after.admitsPods()) {
        book.granted(after.project(), after.namespace(), project.application().wanted());
      } else {
        enterWithdrawal(book, project, run);
      }
      return new ShareOutcome(Kind.DONE, comment, approver);
    }
    if (plan.state() == PlanState.REJECTED && decision.isPresent()) {
      return new ShareOutcome(Kind.REJECTED, comment, approver);
    }
    boolean late =
        plan.state() == PlanState.EXPIRED
            || (action.state() == ActionState.SKIPPED && plan.hasExpiredAt(loop.now()));
    return new ShareOutcome(
        late ? Kind.EXPIRED : Kind.FAILED, action.reason().or(plan::reason).orElse(""), approver);
  }

  private static void enterWithdrawal(ShareBook book, Project project, Run run) {
    if (Sharing.isHome(project, run.cluster())) {
      book.withdrawn(project.id());
    }
  }
}
