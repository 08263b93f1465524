package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Dependents;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes back, in reverse, what got worse and what depends on it. Limits, windows, expiry and a
 * tripped pause do not hold it up.
 */
public final class Undoing {
  /** The engine keeps 666 characters of a failure, and the advice at its end must stay. */
  private static final int LONGEST_TROUBLE = 500;

  private final Loop loop;
  private final Plan plan;
  private final Logbook log;
  private final Controls<?> controls;

  public Undoing(Loop loop, Plan plan) {
    this.loop = loop;
    this.plan = plan;
    this.log = new Logbook(loop, plan);
    this.controls = loop.controls(plan);
  }

  /** Returns whether there is more to do. */
  public boolean step() {
    List<JournalEntry> latestFirst = new ArrayList<>(log.inHand());
    Dependents dependents = new Dependents(latestFirst);
    Collections.reverse(latestFirst);
    Set<String> disrupted = new HashSet<>();
    log.waitingFor(manualPause());
    for (JournalEntry entry : latestFirst) {
      Optional<String> service = entry.action().disrupts();
      if (entry.awaitsUndo() && service.filter(disrupted::contains).isEmpty()) {
        advance(entry, dependents.of(entry).stream().map(d -> log.get(d.number())).toList());
        service.filter(s -> log.get(entry.number()).awaitsUndo()).ifPresent(disrupted::add);
      }
    }
    return log.inHand().stream().anyMatch(JournalEntry::awaitsUndo);
  }

  /** What could not be undone, and what to do about it. */
  public Optional<String> trouble() {
    List<String> actions =
        stuck()
            .map(e -> "Action %d (%s): %s".formatted(e.number(), e.target(), e.reason().orElse("")))
            .toList();
    if (actions.isEmpty()) {
      return Optional.empty();
    }
    String all = String.join(" ", actions);
    return Optional.of(
        (all.length() <= LONGEST_TROUBLE
                ? all
                : "%s... The tab Plan has the rest (%d not undone)."
                    .formatted(all.substring(0, LONGEST_TROUBLE), actions.size()))
            + " Repair it by hand or accept it as it is, then retry this step.");
  }

  /**
   * An operator has seen the trouble. What they restored counts as undone; the rest stays failed.
   */
  public void acknowledge() {
    stuck()
        .forEach(
            entry -> {
              if (controls.inspect(entry) instanceof Inspection.AsPlanned
                  && !mayStillArrive(entry)) {
                log.undone(entry);
              } else {
                log.leaveAsItIs(entry);
              }
            });
  }

  private void advance(JournalEntry entry, List<JournalEntry> dependents) {
    if (entry.state() == ActionState.APPLYING) {
      new Applying(loop, plan).follow(entry);
    } else if (entry.startedAt().isEmpty()) {
      log.cannotUndo(entry, "Trimtab did not make this change.");
    } else if (mayStillArrive(entry)) {
      log.cannotUndo(entry, "It is still under way, and may yet take effect.");
    } else if (dependents.stream().anyMatch(JournalEntry::couldNotBeUndone)) {
      log.cannotUndo(entry, "An action that depends on it is still in place.");
    } else if (dependents.stream().noneMatch(JournalEntry::awaitsUndo)) {
      undo(entry);
    }
  }

  private void undo(JournalEntry entry) {
    Progress progress = controls.pollUndo(entry);
    if (progress instanceof Progress.NotStarted
        && !entry.accepted().equals(Optional.of(JournalEntry.Call.UNDO))) {
      if (manualPause().isPresent()) {
        return;
      }
      progress = begin(entry);
    }
    if (progress instanceof Progress.Done) {
      log.undone(entry);
    } else if (progress instanceof Progress.NotStarted) {
      log.cannotUndo(entry, Applying.DID_NOT_STICK);
    } else if (progress instanceof Progress.Failed failed) {
      log.cannotUndo(entry, failed.reason());
    } else if (Applying.isOverdue(loop, plan, log.get(entry.number()))) {
      log.cannotUndo(entry, "The undo did not finish in time.");
    }
  }

  private Progress begin(JournalEntry entry) {
    Optional<String> obstacle = controls.obstacleToUndo(entry);
    if (obstacle.isPresent()) {
      return new Progress.Failed(obstacle.get());
    }
    log.undoStarted(entry);
    Progress progress = controls.undo(entry);
    if (progress instanceof Progress.Running) {
      log.accepted(entry, JournalEntry.Call.UNDO);
    }
    return progress;
  }

  /** A target that an overdue action has not reached yet only looks as if it were undone. */
  private boolean mayStillArrive(JournalEntry entry) {
    return controls.poll(entry) instanceof Progress.Running
        && controls.inspect(entry) instanceof Inspection.AsPlanned;
  }

  private Stream<JournalEntry> stuck() {
    return log.inHand().stream().filter(JournalEntry::couldNotBeUndone);
  }

  private Optional<String> manualPause() {
    return Optional.of(loop.store().pauses().current())
        .filter(pause -> pause.mode() == Pause.Mode.MANUAL)
        .map(PauseSwitch::explain);
  }
}
