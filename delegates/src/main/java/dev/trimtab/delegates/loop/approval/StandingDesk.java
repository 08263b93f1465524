package dev.trimtab.delegates.loop.approval;

import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.StandingApproval.State;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A standing approval's life: asked for, granted or refused, and perhaps revoked. */
public record StandingDesk(Loop loop) {
  public StandingApproval request(Run run, StandingRequest request) {
    Store store = loop.store();
    return store.write(
        () -> {
          store
              .standingApprovals()
              .request(
                  run,
                  request.scope(),
                  request.bounds(),
                  request.terms(loop.owners()),
                  loop.now().plus(loop.approval().expiry()));
          loop.owners()
              .of(request.scope().cluster(), request.namespace())
              .ifPresent(group -> store.standingApprovals().ask(run.id(), group));
          StandingApproval standing = store.standingApprovals().find(run.id()).orElseThrow();
          note(standing, run.requester(), State.REQUESTED, standing.terms());
          return standing;
        });
  }

  /**
   * Stores the answer, and returns whether it was yes.
   *
   * @throws Refusal if it is not this caller's to give, makes no sense or comes too late
   */
  public boolean decide(StandingApproval standing, Caller approver, Options answer) {
    Answers.admit(approver, standing.approverGroup(), standing.requester());
    answer.allowOnly(Set.of(Answers.DECISION, Answers.COMMENT));
    boolean granted = Answers.approves(answer);
    String reason =
        (granted ? "Granted by " : "Rejected by ")
            + approver.name()
            + answer.get(Answers.COMMENT).map(": "::concat).orElse(".");
    loop.store().take(Store.Turn.PROPOSE);
    boolean open = standing.state() == State.REQUESTED && loop.now().isBefore(standing.expiresAt());
    if (!open
        || !move(standing, granted ? State.GRANTED : State.REFUSED, approver.name(), reason)) {
      throw Refusal.conflict("The request has expired or has been answered. Start a new run.");
    }
    if (granted) {
      replaceEarlier(standing, approver);
    }
    return granted;
  }

  /** Ends a request that is still unanswered. */
  public void withdraw(StandingApproval standing, String actor, String reason) {
    if (standing.state() == State.REQUESTED) {
      move(standing, State.REFUSED, actor, reason);
    }
  }

  /** No action starts under it after this returns. */
  public void revoke(StandingApproval standing, Caller caller) {
    if (!standing.isInForceAt(loop.now())
        || !move(standing, State.REVOKED, caller.name(), "Revoked by " + caller.name() + ".")) {
      throw Refusal.conflict("This standing approval is not in force.");
    }
  }

  /**
   * The one for exactly this scope, unless it passes over the namespace's owners, or its grantor
   * would be using it for their own plan.
   */
  public Optional<StandingApproval> covering(Origin origin) {
    return loop.store().standingApprovals().all().stream()
        .filter(
            standing -> standing.isInForceAt(loop.now()) && standing.scope().equals(origin.scope()))
        .filter(
            standing ->
                loop.owners()
                    .allow(standing.approverGroup(), origin.scope().cluster(), origin.namespace()))
        .findFirst()
        .filter(standing -> !standing.approver().equals(Optional.of(origin.requester())));
  }

  /** How many more actions its rate allows at a cluster time. */
  public int room(StandingApproval standing, Instant now) {
    return standing.bounds().maxPerHour()
        - loop.store().plans().actionsUnder(standing.id(), now.minus(Duration.ofHours(1)));
  }

  /** Otherwise the end of a tighter approval would bring a wider one back. */
  private void replaceEarlier(StandingApproval granted, Caller approver) {
    loop.store().standingApprovals().all().stream()
        .filter(
            other ->
                !other.id().equals(granted.id())
                    && other.scope().equals(granted.scope())
                    && other.isInForceAt(loop.now()))
        .forEach(
            other ->
                move(other, State.REPLACED, approver.name(), "Replaced by " + granted.id() + "."));
  }

  private boolean move(StandingApproval standing, State to, String actor, String reason) {
    Store store = loop.store();
    return store.write(
        () -> {
          if (to == State.REVOKED) {
            store.take(Store.Turn.APPLY);
          }
          Optional<String> approver =
              to == State.GRANTED ? Optional.of(actor) : standing.approver();
          boolean moved = store.standingApprovals().move(standing, to, approver, reason);
          if (moved) {
            note(standing, actor, to, reason);
          }
          return moved;
        });
  }

  private void note(StandingApproval standing, String actor, State reached, String detail) {
    loop.recorder()
        .event(
            actor,
            "standing-" + reached.name().toLowerCase(Locale.ROOT),
            Optional.of(standing.scope().cluster()),
            detail + " (" + standing.id() + ")");
  }
}
