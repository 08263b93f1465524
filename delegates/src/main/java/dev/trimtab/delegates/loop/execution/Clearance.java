package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Journal;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.loop.Loop;
import java.time.Duration;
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

  /** Those that need not wait, as far as the rates have room. */
  List<JournalEntry> ready(List<JournalEntry> pending) {
    return Stream.of(false, true)
        .flatMap(
            disruptive ->
                pending.stream()
                    .filter(entry -> isDisruptive(entry) == disruptive && blocker(entry).isEmpty())
                    .limit(room(disruptive)))
        .sorted(Comparator.comparingInt(JournalEntry::number))
        .toList();
  }

  /** Why the action has to wait. Certain only during {@link Store.Turn#APPLY}. */
  Optional<String> delay(JournalEntry entry) {
    boolean disruptive = isDisruptive(entry);
    return blocker(entry)
        .or(
            () ->
                room(disruptive) > 0
                    ? Optional.empty()
                    : Optional.of(
                        "Keeping to the rate of " + rate(disruptive) + " changes a minute."));
  }

  /** Journals the start unless the action has to wait after all. Returns whether it did. */
  boolean claim(JournalEntry entry) {
    return loop.store()
        .write(
            () -> {
              loop.store().take(Store.Turn.APPLY);
              if (obstacle(entry).isPresent()
                  || delay(entry).isPresent()
                  || !journal().move(entry, ActionState.APPLYING, Optional.empty())) {
                return false;
              }
              journal().setStartedAt(entry, loop.now());
              journal().setChangedAt(entry, loop.clusterTime(plan));
              return true;
            });
  }

  private Optional<String> blocker(JournalEntry entry) {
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
        .filter(service -> journal().isDisrupting(plan.cluster(), service))
        .map(service -> "Waiting until " + service + " is ready again.");
  }

  private int room(boolean disruptive) {
    return Math.max(
        0,
        rate(disruptive)
            - journal().startsSince(plan.cluster(), disruptive, loop.now().minus(RATE_PERIOD)));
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
