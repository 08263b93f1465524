package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.approval.Approvals;
import dev.trimtab.delegates.loop.approval.Mandate;
import java.util.Optional;

/** For a kind that divides its work by mandate itself, and keeps to each one's bounds. */
public record Mandated(Loop loop) {
  /** Stores the proposal as one approved plan, which is good for minutes only. */
  public <A> Plan store(PlanKind<?, A> kind, Origin origin, Proposal<A> proposal, Mandate mandate) {
    Proposals<A> proposals = new Proposals<>(loop, kind, true);
    if (mandate instanceof Mandate.Standing standing) {
      Plan plan = proposals.add(origin, Optional.of(standing.approval()), proposal);
      new Approvals(loop).approveUnder(standing.approval(), plan);
      return plan;
    }
    Plan plan = proposals.add(origin, Optional.empty(), proposal);
    new Approvals(loop).approveAs(((Mandate.Earlier) mandate).plan(), plan);
    return plan;
  }
}
