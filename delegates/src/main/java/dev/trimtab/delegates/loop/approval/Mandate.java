package dev.trimtab.delegates.loop.approval;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.StandingApproval;

/** What lets a plan run with nobody asked about it. */
public sealed interface Mandate {
  record Standing(StandingApproval approval) implements Mandate {}

  /** A person has approved the same work in this plan, which left its time and place open. */
  record Earlier(Plan plan) implements Mandate {}
}
