package dev.trimtab.delegates.loop.execution;

import static java.util.stream.Collectors.groupingBy;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What actions have to themselves while they are under way, across a cluster's plans. */
final class Occupancy {
  private final Loop loop;
  private final Plan plan;
  private final Optional<Instant> checkedAt;
  private @Nullable Set<String> taken;

  /**
   * It reads the journal once, so it serves for one moment.
   *
   * @param checkedAt when a recheck began, which may have missed what other plans started since
   */
  Occupancy(Loop loop, Plan plan, Optional<Instant> checkedAt) {
    this.loop = loop;
    this.plan = plan;
    this.checkedAt = checkedAt;
  }

  /** Why the action has to wait for another. */
  Optional<String> blocker(JournalEntry entry) {
    return needs(entry).stream()
        .sorted()
        .filter(thing -> taken().contains(thing))
        .findFirst()
        .map(thing -> "Waiting until " + thing + " is free.");
  }

  /** Of those that need the same thing, the first. */
  List<JournalEntry> sideBySide(List<JournalEntry> entries) {
    if (kind(plan).isAllOrNothing()) {
      return entries;
    }
    Set<String> spokenFor = new HashSet<>();
    List<JournalEntry> first = new ArrayList<>();
    for (JournalEntry entry : entries) {
      Set<String> needed = needs(entry);
      if (Collections.disjoint(spokenFor, needed)) {
        spokenFor.addAll(needed);
        first.add(entry);
      }
    }
    return first;
  }

  private Set<String> taken() {
    if (taken == null) {
      Set<String> all = new HashSet<>();
      others()
          .collect(groupingBy(JournalEntry::planId))
          .forEach(
              (planId, entries) -> {
                PlanKind<?, ?> theirs = kind(loop.store().plans().find(planId).orElseThrow());
                entries.forEach(entry -> all.addAll(occupied(theirs, entry)));
              });
      taken = all;
    }
    return taken;
  }

  private Stream<JournalEntry> others() {
    Journal journal = loop.store().journal();
    Predicate<JournalEntry> foreign = entry -> !entry.planId().equals(plan.id());
    return Stream.concat(
        journal.underWay(plan.cluster()).stream()
            .filter(foreign.or(own -> !kind(plan).isAllOrNothing())),
        checkedAt.stream()
            .flatMap(time -> journal.startedAfter(plan.cluster(), time).stream())
            .filter(foreign));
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
