package dev.trimtab.delegates.loop.execution;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What actions have to themselves while they are under way, across a cluster's plans. */
record Occupancy(Loop loop, Plan plan) {
  /** Why the action has to wait for one that is under way. */
  Optional<String> blocker(JournalEntry entry) {
    Set<String> needed = needs(entry);
    if (needed.isEmpty()) {
      return Optional.empty();
    }
    for (JournalEntry other : loop.store().journal().underWay(plan.cluster())) {
      boolean own = other.planId().equals(plan.id());
      if (!(own && kind(plan).isAllOrNothing())) {
        Plan theirs = own ? plan : loop.store().plans().find(other.planId()).orElseThrow();
        Optional<String> taken =
            occupied(kind(theirs), other).stream().filter(needed::contains).sorted().findFirst();
        if (taken.isPresent()) {
          return Optional.of("Waiting until " + taken.get() + " is free.");
        }
      }
    }
    return Optional.empty();
  }

  /** Of those that need the same thing, the first. */
  List<JournalEntry> sideBySide(List<JournalEntry> entries) {
    if (kind(plan).isAllOrNothing()) {
      return entries;
    }
    Set<String> taken = new HashSet<>();
    List<JournalEntry> first = new ArrayList<>();
    for (JournalEntry entry : entries) {
      Set<String> needed = needs(entry);
      if (Collections.disjoint(taken, needed)) {
        taken.addAll(needed);
        first.add(entry);
      }
    }
    return first;
  }

  private Set<String> needs(JournalEntry entry) {
    return occupied(kind(plan), entry);
  }

  private PlanKind<?, ?> kind(Plan of) {
    return loop.kind(of.kind());
  }

  private static <A> Set<String> occupied(PlanKind<?, A> kind, JournalEntry entry) {
    Change<A> change = Controls.change(entry, kind.stateType());
    return kind.occupies(entry.hasAccepted(JournalEntry.Call.UNDO) ? change.inverse() : change);
  }
}
