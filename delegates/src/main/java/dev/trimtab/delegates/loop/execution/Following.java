package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.JournalEntry.Call;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Makes the calls for actions that have been claimed, and journals what becomes of them. */
final class Following {
  static final String DID_NOT_STICK =
      "The cluster took the change and then dropped it. Does something else manage this target?";

  private final Loop loop;
  private final Plan plan;
  private final Logbook log;
  private final Controls<?> controls;

  Following(Loop loop, Plan plan) {
    this.loop = loop;
    this.plan = plan;
    this.log = new Logbook(loop, plan);
    this.controls = loop.controls(plan);
  }

  void start(List<JournalEntry> entries) {
    note(controls.start(entries));
  }

  /** Asks the cluster what became of started actions, and takes the steps that are due. */
  void follow(List<JournalEntry> started) {
    Map<JournalEntry, Progress> heard = new LinkedHashMap<>();
    List<JournalEntry> due = new ArrayList<>();
    boolean paused = loop.store().pauses().current().isOn();
    controls
        .follow(started)
        .forEach(
            (asked, progress) -> {
              JournalEntry entry = clocked(asked, progress, paused);
              if (progress instanceof Progress.NotStarted && mayStillLand(entry)) {
                log.explain(entry, "Its request has left no trace yet, and may still arrive.");
              } else if (progress instanceof Progress.NotStarted && entry.accepted().isEmpty()) {
                log.notStarted(entry);
              } else if (progress instanceof Progress.Due && !paused && !isOverdue(entry)) {
                due.add(entry);
              } else {
                heard.put(entry, progress);
              }
            });
    note(heard);
    start(due);
  }

  /** What the most pressing of the started actions waits for. */
  Optional<String> waitingFor() {
    return mostPressing(
        log.inHand().stream()
            .filter(entry -> entry.state() == ActionState.APPLYING || entry.waitsForPeople())
            .toList());
  }

  static Optional<String> mostPressing(List<JournalEntry> entries) {
    List<JournalEntry> waiting =
        entries.stream()
            .filter(entry -> entry.status().isPresent())
            .sorted(Comparator.comparing(entry -> !entry.awaitsUndo()))
            .toList();
    String others = waiting.size() > 1 ? " (and " + (waiting.size() - 1) + " more)" : "";
    return waiting.stream()
        .findFirst()
        .map(entry -> entry.target() + others + ": " + entry.status().orElseThrow());
  }

  /** Restarts the time-out of one that has got further, or whose next step the pause holds. */
  JournalEntry clocked(JournalEntry entry, Progress progress, boolean paused) {
    if (progress instanceof Progress.UnderWay step && step.reached() > entry.reached()) {
      return log.reached(entry, step.reached());
    }
    return paused && progress instanceof Progress.Due ? log.reached(entry, entry.reached()) : entry;
  }

  /** Such as "made no progress for 1h 30m". */
  String noProgress() {
    String time = loop.apply().actionTimeout().toString().substring("PT".length());
    return "made no progress for "
        + time.replaceAll("([HM])(?=.)", "$1 ").toLowerCase(Locale.ROOT)
        + ".";
  }

  boolean isOverdue(JournalEntry entry) {
    return loop.clusterTime(plan).isAfter(deadline(entry));
  }

  /** Whether people have yet to act, even if they have taken away what they were handed. */
  static boolean isStillAwaited(JournalEntry entry, Progress progress) {
    return progress instanceof Progress.Awaited
        || (progress instanceof Progress.NotStarted && entry.isAwaited());
  }

  private boolean mayStillLand(JournalEntry entry) {
    Duration since = Duration.between(entry.changedAt().orElseThrow(), loop.clusterTime(plan));
    return since.abs().compareTo(controls.inFlight()) < 0;
  }

  private Instant deadline(JournalEntry entry) {
    Duration allowed = entry.isAwaited() ? controls.patience() : loop.apply().actionTimeout();
    return entry.reachedAt().or(entry::changedAt).orElseThrow().plus(allowed);
  }

  /** For calls that the cluster is known to have received. */
  private void note(Map<JournalEntry, Progress> heard) {
    Map<JournalEntry, String> handedOver = new LinkedHashMap<>();
    Map<JournalEntry, String> unmerged = new LinkedHashMap<>();
    Map<JournalEntry, String> stalled = new LinkedHashMap<>();
    heard.forEach(
        (entry, progress) -> {
          if (progress instanceof Progress.Awaited awaited && entry.accepted().isEmpty()) {
            handedOver.put(entry, awaited.where());
          } else if (entry.isAwaited() && isStillAwaited(entry, progress)) {
            if (isOverdue(entry)) {
              unmerged.put(entry, "It was not merged in time, so its patch was withdrawn.");
            }
          } else if (progress instanceof Progress.Stalled stall) {
            stalled.put(arrive(entry), stall.reason());
          } else if (progress instanceof Progress.Failed failed) {
            fail(entry, failed.reason(), unmerged);
          } else if (progress instanceof Progress.Missed missed) {
            new Mishaps(loop, plan).missed(entry, missed.reason());
          } else if (progress instanceof Progress.GivenUp givenUp) {
            new Mishaps(loop, plan).givenUp(entry, givenUp.reason());
          } else {
            note(arrive(entry), progress);
          }
        });
    log.handedOver(handedOver, controls.patience());
    controls.withdraw(List.copyOf(unmerged.keySet()));
    unmerged.forEach(log::withdrawn);
    takeBackUnlessExplained(stalled);
  }

  private void note(JournalEntry entry, Progress progress) {
    if (progress instanceof Progress.Done done) {
      done.product().ifPresent(product -> log.made(entry, product));
      log.applied(entry);
    } else if (!(progress instanceof Progress.UnderWay step)) {
      gone(entry);
    } else if (isOverdue(entry)) {
      String waited = entry.reason().map(" "::concat).orElse("");
      String cause = "It " + noProgress() + waited;
      if (controls.callOff(entry)) {
        new Mishaps(loop, plan).calledOff(entry, cause);
      } else {
        log.takeBack(entry, cause);
      }
    } else {
      if (entry.accepted().isEmpty()) {
        log.accepted(entry, Call.START);
      }
      log.explain(entry, step.waitingFor());
    }
  }

  private void gone(JournalEntry entry) {
    if (controls.laterLoss(List.of(entry)).get(entry.target()) instanceof Verdict.Lapsed lapsed) {
      log.lost(entry, lapsed);
    } else {
      controls.withdraw(List.of(entry));
      log.dropped(entry, DID_NOT_STICK);
    }
  }

  private void fail(JournalEntry entry, String reason, Map<JournalEntry, String> unmerged) {
    Inspection seen = controls.inspect(entry);
    if (seen instanceof Inspection.AlreadyDone
        || (seen instanceof Inspection.PartlyDone && entry.accepted().isPresent())) {
      log.takeBack(arrive(entry), reason);
    } else if (entry.isAwaited()) {
      unmerged.put(entry, reason + " Its patch was withdrawn.");
    } else {
      controls.withdraw(List.of(entry));
      log.failed(entry, reason);
      new Restraint(loop, plan).refused(entry, reason);
    }
  }

  /** The undo of a guilty sibling may well set a stalled change going again. */
  private void takeBackUnlessExplained(Map<JournalEntry, String> stalled) {
    List<JournalEntry> guilty = log.inHand().stream().filter(JournalEntry::awaitsUndo).toList();
    stalled.forEach(
        (entry, reason) -> {
          if (guilty.stream().noneMatch(other -> controls.joins(entry, other))) {
            log.takeBack(entry, reason);
          }
        });
  }

  private JournalEntry arrive(JournalEntry entry) {
    if (!entry.isAwaited()) {
      return entry;
    }
    log.noteBaselines(List.of(entry), controls.baselines(List.of(entry)));
    return log.arrived(entry);
  }
}
