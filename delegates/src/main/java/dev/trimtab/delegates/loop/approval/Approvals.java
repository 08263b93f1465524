package dev.trimtab.delegates.loop.approval;

import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Decision;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.codec.digest.DigestUtils;

/** Takes an approver's answer, and proves it to whatever would change the cluster. */
public record Approvals(Loop loop) {
  private static final String EXCLUDED = "excluded";

  /**
   * Stores the answer.
   *
   * @throws Refusal if it is not this caller's to give, makes no sense or comes too late
   */
  public void decide(String planId, Caller approver, Options answer) {
    Store store = loop.store();
    store.run(
        () -> {
          Plan plan = store.plans().lock(planId);
          admit(plan, approver);
          List<JournalEntry> entries = store.journal().of(planId);
          entries.forEach(entry -> refuseConflict(loop.kind(plan.kind()), entry, approver));
          Set<Integer> approved = approvedPart(entries, answer);
          entries.stream()
              .filter(entry -> approved.contains(entry.number()))
              .forEach(entry -> respectOwners(plan, entry));
          Optional<String> comment = answer.get(Answers.COMMENT);
          store
              .decisions()
              .add(
                  new Decision(
                      planId,
                      approver.name(),
                      List.copyOf(approved),
                      digest(plan, entries, approved),
                      comment,
                      loop.now()));
          List<JournalEntry> declined =
              entries.stream().filter(entry -> !approved.contains(entry.number())).toList();
          holdBack(plan, declined, approver);
          String remark = comment.map(": "::concat).orElse(".");
          if (approved.isEmpty()) {
            new Endings(loop)
                .withdraw(
                    plan,
                    PlanState.REJECTED,
                    approver.name(),
                    "Rejected by " + approver.name() + remark);
            return;
          }
          Optional<String> excluded = Optional.of("Excluded by " + approver.name() + ".");
          declined.forEach(entry -> store.journal().move(entry, ActionState.EXCLUDED, excluded));
          store.plans().move(plan, PlanState.APPROVED, Optional.empty());
          loop.recorder()
              .plan(
                  plan,
                  PlanState.APPROVED,
                  approver.name(),
                  "Approved %d of %d actions%s".formatted(approved.size(), entries.size(), remark),
                  store.journal().of(planId));
        });
  }

  /**
   * Approves the whole of a plan that was made to fit a standing approval, in its grantor's name.
   */
  public void approveUnder(StandingApproval standing, Plan plan) {
    approveWhole(
        plan,
        standing.approver().orElseThrow(),
        standing.approverGroup().orElseThrow(),
        "Covered by the standing approval " + standing.id() + ".");
  }

  /** The same for a plan that only does what an earlier one allowed, in its approver's name. */
  public void approveAs(Plan earlier, Plan plan) {
    Decision given =
        loop.store()
            .decisions()
            .on(earlier.id())
            .filter(d -> !d.approved().isEmpty())
            .orElseThrow();
    approveWhole(
        plan,
        given.approver(),
        earlier.approverGroup().orElseThrow(),
        "Approved with the plan " + earlier.id() + ".");
  }

  private void approveWhole(Plan plan, String approver, String group, String grounds) {
    List<JournalEntry> entries = loop.store().journal().of(plan.id());
    Set<Integer> all = new TreeSet<>(entries.stream().map(JournalEntry::number).toList());
    loop.store()
        .decisions()
        .add(
            new Decision(
                plan.id(),
                approver,
                List.copyOf(all),
                digest(plan, entries, all),
                Optional.empty(),
                loop.now()));
    loop.store().plans().ask(plan.id(), group);
    loop.store().plans().move(plan, PlanState.APPROVED, Optional.empty());
    loop.recorder().plan(plan, PlanState.APPROVED, approver, grounds, entries);
  }

  /**
   * The numbers of the actions that a stored approval covers.
   *
   * @throws Impasse if there is none, or the plan is over
   */
  public Set<Integer> require(Plan plan) {
    return Set.copyOf(approval(plan).approved());
  }

  /** Like {@link #require}, and reads the whole plan to see that it is what was approved. */
  public void requireUnchanged(Plan plan) {
    Decision decision = approval(plan);
    List<JournalEntry> entries = loop.store().journal().of(plan.id());
    if (!decision.digest().equals(digest(plan, entries, Set.copyOf(decision.approved())))) {
      throw unapproved(plan, "differs from what was approved");
    }
  }

  private Decision approval(Plan plan) {
    return loop.store()
        .decisions()
        .on(plan.id())
        .filter(d -> plan.state() == PlanState.APPROVED || plan.state() == PlanState.APPLYING)
        .orElseThrow(
            () -> unapproved(plan, "is " + plan.state() + " and has no approval in force"));
  }

  private static Impasse unapproved(Plan plan, String fault) {
    return new Impasse(
        "Plan %s %s, so nothing is applied. Cancel this run and start another."
            .formatted(plan.id(), fault));
  }

  private void admit(Plan plan, Caller approver) {
    Answers.admit(approver, plan.approverGroup(), plan.origin().requester());
    if (plan.state() != PlanState.PROPOSED) {
      throw Refusal.conflict("The plan is " + plan.state() + " already.");
    }
    if (plan.hasExpiredAt(loop.now())) {
      throw Refusal.conflict("The plan expired at " + plan.expiresAt() + ". Start a new run.");
    }
  }

  private static <A> void refuseConflict(PlanKind<?, A> kind, JournalEntry entry, Caller approver) {
    Optional<String> conflict =
        kind.whyNotAnswer(approver.name(), Controls.change(entry, kind.stateType()));
    if (conflict.isPresent()) {
      throw Refusal.forbidden(conflict.get());
    }
  }

  /** The settings may have named owners since the plan was made. */
  private void respectOwners(Plan plan, JournalEntry entry) {
    Optional<String> namespace = loop.kind(plan.kind()).namespaceOf(entry.target());
    if (!loop.owners().allow(plan.approverGroup(), plan.cluster(), namespace)) {
      throw Refusal.conflict(
          "Action %d changes %s, which now belongs to the group '%s'. Exclude it, or start a new run."
              .formatted(
                  entry.number(),
                  entry.target(),
                  loop.owners().of(plan.cluster(), namespace).orElseThrow()));
    }
  }

  private static Set<Integer> approvedPart(List<JournalEntry> entries, Options answer) {
    answer.allowOnly(Set.of(Answers.DECISION, Answers.COMMENT, EXCLUDED));
    Set<Integer> approved = new TreeSet<>();
    if (Answers.approves(answer)) {
      entries.forEach(entry -> approved.add(entry.number()));
      approved.removeAll(answer.actionNumbers(EXCLUDED, entries.size()));
      if (approved.isEmpty()) {
        throw Refusal.invalid("Every action is excluded. Reject the plan instead.");
      }
    }
    return approved;
  }

  private void holdBack(Plan plan, List<JournalEntry> declined, Caller approver) {
    if (!plan.origin().tuning()) {
      return;
    }
    Instant until = loop.clusterTime(plan).plus(loop.approval().declinedFor());
    String cause = "Declined by " + approver.name();
    loop.store()
        .holds()
        .add(
            plan.origin().scope(),
            declined.stream()
                .map(e -> new Hold(e.target(), until, cause, e.action().grows()))
                .toList());
  }

  /** Covers what each change does and what the plan showed as a whole, both as they are stored. */
  private String digest(Plan plan, List<JournalEntry> entries, Set<Integer> approved) {
    List<String> parts = new ArrayList<>(List.of(plan.id(), plan.kind(), plan.cluster()));
    entries.stream()
        .filter(entry -> approved.contains(entry.number()))
        .map(JournalEntry::action)
        .forEach(a -> parts.addAll(List.of(a.target(), a.beforeJson(), a.afterJson())));
    parts.addAll(loop.store().overviews().asStored(plan.id()));
    return DigestUtils.sha256Hex(Json.write(parts));
  }
}
