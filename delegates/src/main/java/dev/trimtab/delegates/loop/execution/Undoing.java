package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.JournalEntry.Call;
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
  private final Loop loop;
  private final Plan plan;
  private final Logbook log;
  private final Controls<?> controls;
  private final Following following;

  public Undoing(Loop loop, Plan plan) {
    this.loop = loop;
    this.plan = plan;
    this.log = new Logbook(loop, plan);
    this.controls = loop.controls(plan);
    this.following = new Following(loop, plan);
  }

  /** Returns whether there is more to do, other than to wait for people. */
  public boolean step() {
    undoWhatIsDue();
    // The rest of the wave goes on meanwhile, and its harm cannot wait for this undo to end.
    new Vigil(loop, plan).lookAtTheRest();
    List<JournalEntry> left =
        log.inHand().stream().filter(entry -> entry.awaitsUndo() && !isWithPeople(entry)).toList();
    log.waitingFor(manualPause().or(() -> Following.mostPressing(left)));
    return !left.isEmpty();
  }

  /** One that fails holds up no other. Its failure is thrown at the end. */
  void undoWhatIsDue() {
    List<JournalEntry> wave = log.inHand();
    Dependents dependents = new Dependents(wave);
    List<JournalEntry> latestFirst =
        new ArrayList<>(wave.stream().filter(JournalEntry::awaitsUndo).toList());
    Collections.reverse(latestFirst);
    Set<String> disrupted = new HashSet<>();
    List<RuntimeException> failures = new ArrayList<>();
    while (!latestFirst.isEmpty()) {
      JournalEntry entry = latestFirst.get(0);
      List<JournalEntry> together =
          latestFirst.stream().filter(e -> e.equals(entry) || controls.joins(entry, e)).toList();
      latestFirst.removeAll(together);
      Optional<String> service = entry.action().disrupts();
      if (service.filter(disrupted::contains).isEmpty()) {
        try {
          undo(together.stream().filter(one -> isReady(one, dependents)).toList());
        } catch (RuntimeException failure) {
          failures.add(failure);
        }
        service.filter(s -> log.get(entry.number()).awaitsUndo()).ifPresent(disrupted::add);
      }
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  /** An undo that is with people needs none until it arrives or is overdue. */
  boolean needsAStep(JournalEntry entry) {
    return entry.awaitsUndo()
        && (!isWithPeople(entry)
            || following.isOverdue(entry)
            || !Following.isStillAwaited(entry, controls.pollUndo(entry)));
  }

  /** What could not be undone, and what to do about it. */
  public Optional<String> trouble() {
    return Failures.listed(
        stuck().toList(),
        "not undone",
        "Repair it by hand or accept it as it is, then retry this step.");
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

  /** Deals with what keeps an action from being undone now, and returns whether nothing does. */
  private boolean isReady(JournalEntry entry, Dependents all) {
    List<JournalEntry> dependents = all.of(entry).stream().map(d -> log.get(d.number())).toList();
    if (entry.state() == ActionState.APPLYING) {
      following.follow(List.of(entry));
    } else if (entry.startedAt().isEmpty()) {
      log.cannotUndo(entry, "Trimtab did not make this change.");
    } else if (mayStillArrive(entry)) {
      log.cannotUndo(entry, "It is still under way, and may yet take effect.");
    } else if (dependents.stream().anyMatch(JournalEntry::couldNotBeUndone)) {
      log.cannotUndo(entry, "An action that depends on it is still in place.");
    } else {
      return dependents.stream().noneMatch(JournalEntry::awaitsUndo);
    }
    return false;
  }

  private void undo(List<JournalEntry> together) {
    List<JournalEntry> toCall = new ArrayList<>();
    for (JournalEntry asked : together) {
      Progress progress = controls.pollUndo(asked);
      JournalEntry entry =
          asked.hasAccepted(Call.UNDO)
              ? following.clocked(asked, progress, manualPause().isPresent())
              : asked;
      if (!isDueACall(entry, progress)) {
        note(entry, progress);
      } else if (manualPause().isEmpty()
          && (entry.hasAccepted(Call.UNDO) || begin(entry, progress))) {
        toCall.add(log.get(entry.number()));
      }
    }
    controls.undo(toCall).forEach(this::note);
  }

  private boolean isDueACall(JournalEntry entry, Progress progress) {
    return entry.hasAccepted(Call.UNDO)
        ? progress instanceof Progress.Due && !following.isOverdue(entry)
        : progress instanceof Progress.Due || progress instanceof Progress.NotStarted;
  }

  /** Returns whether the first call may be made. */
  private boolean begin(JournalEntry entry, Progress progress) {
    if (progress instanceof Progress.Due
        && controls.inspect(entry) instanceof Inspection.AsPlanned) {
      return true; // It was made already, and its reply was lost.
    }
    Optional<String> obstacle = controls.obstacleToUndo(entry);
    obstacle.ifPresentOrElse(why -> log.cannotUndo(entry, why), () -> log.undoStarted(entry));
    return obstacle.isEmpty();
  }

  private void note(JournalEntry entry, Progress progress) {
    if (progress instanceof Progress.Done) {
      log.undone(entry);
    } else if (progress instanceof Progress.Failed failed) {
      log.cannotUndo(entry, failed.reason());
    } else if (progress instanceof Progress.Missed missed) {
      log.cannotUndo(entry, missed.reason());
    } else if (progress instanceof Progress.GivenUp givenUp) {
      log.cannotUndo(entry, givenUp.reason());
    } else if (isWithPeople(entry)) {
      if (!Following.isStillAwaited(entry, progress)) {
        log.arrived(entry);
      } else if (following.isOverdue(entry)) {
        log.cannotUndo(entry, "The patch that undoes it has not been merged.");
      }
    } else if (progress instanceof Progress.Awaited awaited && !entry.hasAccepted(Call.UNDO)) {
      log.undoHandedOver(entry, awaited.where());
    } else if (!(progress instanceof Progress.UnderWay)) {
      log.cannotUndo(entry, Following.DID_NOT_STICK);
    } else if (following.isOverdue(entry)) {
      controls.callOffUndo(entry);
      log.cannotUndo(entry, "The undo " + following.noProgress());
    } else if (!entry.hasAccepted(Call.UNDO)) {
      log.accepted(entry, Call.UNDO);
    }
  }

  private static boolean isWithPeople(JournalEntry entry) {
    return entry.isAwaited() && entry.hasAccepted(Call.UNDO);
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
