package dev.trimtab.delegates.engine.api;

import dev.trimtab.connectors.store.Scope;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.StandingBounds;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Standing approvals, for those who asked for them, are asked about them, or oversee them. */
@RestController
@Tag(name = "Standing approvals")
final class StandingApi {
  /**
   * {@code state} is requested, refused, granted, revoked, replaced, or ended once its end date has
   * passed.
   */
  record StandingView(
      String id,
      String state,
      String terms,
      Scope scope,
      StandingBounds bounds,
      String requester,
      Optional<String> approverGroup,
      Optional<String> approver,
      Optional<String> reason) {}

  private final Loop loop;
  private final Callers callers;

  StandingApi(Loops loops, Callers callers) {
    this.loop = loops.independent();
    this.callers = callers;
  }

  @Operation(summary = "The standing approvals that you may see, newest first")
  @GetMapping("/api/standing-approvals")
  List<StandingView> standingApprovals(
      @RequestParam(defaultValue = Paging.DEFAULT_LIMIT) int limit,
      @RequestParam(defaultValue = "0") int offset) {
    return Paging.of(
            loop.store().standingApprovals().all().stream().filter(callers.require()::maySee),
            limit,
            offset)
        .map(this::view)
        .toList();
  }

  @Operation(
      summary = "Revoke one",
      description = "No more actions start under it. What is in place is still watched.")
  @DeleteMapping("/api/standing-approvals/{id}")
  StandingView revoke(@PathVariable String id) {
    new StandingDesk(loop).revoke(visible(id), callers.require());
    return view(visible(id));
  }

  private StandingApproval visible(String id) {
    return loop.store()
        .standingApprovals()
        .find(id)
        .filter(callers.require()::maySee)
        .orElseThrow(
            () ->
                Refusal.unknown("There is no such standing approval, or it is not yours to see."));
  }

  private StandingView view(StandingApproval standing) {
    boolean ended =
        standing.state() == StandingApproval.State.GRANTED && !standing.isInForceAt(loop.now());
    return new StandingView(
        standing.id(),
        ended ? "ended" : standing.state().name().toLowerCase(Locale.ROOT),
        standing.terms(),
        standing.scope(),
        standing.bounds(),
        standing.requester(),
        standing.approverGroup(),
        standing.approver(),
        standing.reason());
  }
}
