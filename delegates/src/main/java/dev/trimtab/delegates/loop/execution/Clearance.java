package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.PlanKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether an action may start now. It only ever delays or skips. */
record Clearance(Loop loop, Plan plan) {
  private static final Duration RATE_PERIOD = Duration.ofMinutes(1);

  /** Why the action will never run. */
  Optional<String> obstacle(JournalEntry entry) {
    if (plan.hasExpiredAt(loop.now())) {
      return Optional.of("The plan expired before this action could start.");
    }
    if (plan.standingId()
        .flatMap(loop.store().standingApprovals()::find)
        .filter(s -> !s.isInForceAt(loop.now()))
        .isPresent()) {
      return Optional.of("Its standing approval is no longer in force.");
    }
    return prerequisites(entry)
        .filter(
            first ->
                first.undoCause().isPresent()
                    || !(first.state().isOpen() || first.state().isInPlace()))
        .findFirst()
        .map(first -> "It depends on action " + first.number() + ", which is not in place.")
        .or(() -> troubledSibling(entry));
  }

  /** Those that need not wait, as far as the rates have room, by the call that they share. */
  List<List<JournalEntry>> ready(List<JournalEntry> pending, Controls<?> controls) {
    Occupancy occupancy = new Occupancy(loop, plan, Optional.empty());
    List<JournalEntry> free =
        occupancy.sideBySide(
            pending.stream().filter(entry -> blocker(entry, occupancy).isEmpty()).toList());
    List<List<JournalEntry>> calls = new ArrayList<>();
    for (boolean disruptive : List.of(false, true)) {
      List<JournalEntry> left =
          new ArrayList<>(
              free.stream().filter(e -> !e.isAwaited() && isDisruptive(e) == disruptive).toList());
      for (int room = room(disruptive); room > 0 && !left.isEmpty(); room--) {
        JournalEntry first = left.get(0);
        List<JournalEntry> call =
            left.stream().filter(e -> e.equals(first) || controls.joins(first, e)).toList();
        left.removeAll(call);
        calls.add(call);
      }
    }
    calls.sort(Comparator.comparingInt(call -> call.get(0).number()));
    calls.add(free.stream().filter(JournalEntry::isAwaited).toList());
    return calls;
  }

  /** What the first of them that has to wait is waiting for. */
  Optional<String> firstDelay(List<JournalEntry> pending) {
    Occupancy occupancy = new Occupancy(loop, plan, Optional.empty());
    return pending.stream().flatMap(entry -> delay(entry, occupancy).stream()).findFirst();
  }

  /** Why the action has to wait. Certain only during {@link Store.Turn#APPLY}. */
  private Optional<String> delay(JournalEntry entry, Occupancy occupancy) {
    boolean disruptive = isDisruptive(entry);
    return blocker(entry, occupancy)
        .or(
            () ->
                entry.isAwaited() || room(disruptive) > 0
                    ? Optional.empty()
                    : Optional.of(
                        "Keeping to the rate of " + rate(disruptive) + " changes a minute."));
  }

  /** Journals the start of those that do not have to wait after all, and returns them. */
  List<JournalEntry> claim(List<JournalEntry> together, Instant checkedAt) {
    if (together.isEmpty()) {
      return together;
    }
    return loop.store()
        .write(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              Occupancy occupancy = new Occupancy(loop, plan, Optional.of(checkedAt));
              // All are cleared before any is marked, or they would wait for each other.
              List<JournalEntry> clear =
                  together.stream()
                      .filter(e -> obstacle(e).or(() -> delay(e, occupancy)).isEmpty())
                      .toList();
              List<JournalEntry> claimed = new ArrayList<>();
              for (JournalEntry entry : clear) {
                if (journal().move(entry, ActionState.APPLYING, Optional.empty())) {
                  journal().setStartedAt(entry, loop.now());
                  journal().setChangedAt(entry, loop.clusterTime(plan));
                  claimed.add(entry);
                }
              }
              return claimed;
            });
  }

  private Optional<String> blocker(JournalEntry entry, Occupancy occupancy) {
    Pause pause = loop.store().pauses().current();
    if (pause.isOn()) {
      return Optional.of(PauseSwitch.explain(pause));
    }
    if (!loop.cluster(plan.cluster()).allowsChanges()) {
      return Optional.of("Waiting for a change window.");
    }
    if (prerequisites(entry).anyMatch(first -> !first.state().isInPlace())) {
      return Optional.of("Waiting for an earlier action.");
    }
    return entry
        .action()
        .disrupts()
        .filter(service -> !entry.isAwaited() && journal().isDisrupting(plan.cluster(), service))
        .map(service -> "Waiting until " + service + " is ready again.")
        .or(() -> occupancy.blocker(entry));
  }

  private int room(boolean disruptive) {
    if (!loop.kind(plan.kind()).keepsToRates()) {
      return Integer.MAX_VALUE;
    }
    List<String> rated =
        loop.kinds().stream().filter(PlanKind::keepsToRates).map(PlanKind::name).toList();
    return Math.max(
        0,
        rate(disruptive)
            - journal()
                .startsSince(plan.cluster(), rated, disruptive, loop.now().minus(RATE_PERIOD)));
  }

  private int rate(boolean disruptive) {
    return disruptive ? loop.apply().disruptivePerMinute() : loop.apply().inPlacePerMinute();
  }

  private static boolean isDisruptive(JournalEntry entry) {
    return entry.action().disrupts().isPresent();
  }

  /** A service that lost a replica to one action must not lose another to the next. */
  private Optional<String> troubledSibling(JournalEntry entry) {
    return entry
        .action()
        .disrupts()
        .filter(service -> journal().hasFailedDisrupting(plan.id(), service))
        .map(service -> "An earlier change to " + service + " failed.");
  }

  private Stream<JournalEntry> prerequisites(JournalEntry entry) {
    return entry.action().prerequisites().stream().map(number -> journal().get(plan.id(), number));
  }

  private Journal journal() {
    return loop.store().journal();
  }
}
