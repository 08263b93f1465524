package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Starts what may start of the wave in hand, and follows what has started. */
public final class Applying {
  /** A step hands its thread back after this long, and goes on in the next. */
  private static final Duration STEP = Duration.ofSeconds(15);

  static final String DID_NOT_STICK =
      "The cluster took the change and then dropped it. Does something else manage this target?";

  private final Loop loop;
  private final Plan plan;
  private final Logbook log;
  private final Clearance clearance;
  private final Controls<?> controls;

  public Applying(Loop loop, Plan plan) {
    this.loop = loop;
    this.plan = plan;
    this.log = new Logbook(loop, plan);
    this.clearance = new Clearance(loop, plan);
    this.controls = loop.controls(plan);
  }

  public void step() {
    Set<Integer> approved = new Approvals(loop).require(plan);
    for (JournalEntry entry : log.inHand()) {
      if (!approved.contains(entry.number())) {
        throw new Impasse(
            "Action %d was not approved, so nothing more is applied. Cancel this run."
                .formatted(entry.number()));
      }
      if (entry.state() == ActionState.APPLYING) {
        follow(entry);
      }
    }
    Instant stop = loop.now().plus(STEP);
    // Each round may clear the way for the next, as a prerequisite does.
    boolean started = true;
    while (started && loop.now().isBefore(stop)) {
      started = startWhatIsReady(stop);
    }
    log.waitingFor(pending().flatMap(entry -> clearance.delay(entry).stream()).findFirst());
  }

  /** Asks the cluster what became of a started action. */
  void follow(JournalEntry entry) {
    Progress progress = controls.poll(entry);
    if (progress instanceof Progress.NotStarted && entry.accepted().isEmpty()) {
      log.notStarted(entry);
    } else {
      note(entry, progress);
    }
  }

  /** Returns whether it started any. */
  private boolean startWhatIsReady(Instant stop) {
    pending()
        .forEach(entry -> clearance.obstacle(entry).ifPresent(reason -> log.skip(entry, reason)));
    List<JournalEntry> ready = clearance.ready(pending().toList());
    Set<Integer> safe = new Rechecking(loop).skipUnsafe(plan, ready);
    boolean any = false;
    for (JournalEntry entry : ready) {
      if (safe.contains(entry.number()) && loop.now().isBefore(stop)) {
        any |= attempt(entry);
      }
    }
    return any;
  }

  private boolean attempt(JournalEntry entry) {
    Inspection seen = controls.inspect(entry);
    if (seen instanceof Inspection.Drifted drifted) {
      log.skip(entry, "Drifted. " + drifted.reason());
    } else if (seen instanceof Inspection.AlreadyDone) {
      log.applied(entry);
    } else if (clearance.claim(entry)) {
      Progress progress = controls.start(entry);
      if (progress instanceof Progress.Running) {
        log.accepted(entry, JournalEntry.Call.START);
      }
      note(log.get(entry.number()), progress);
    } else {
      return false;
    }
    return true;
  }

  private Stream<JournalEntry> pending() {
    return log.inHand().stream().filter(entry -> entry.state() == ActionState.PENDING);
  }

  /** For a call that the cluster is known to have received. */
  private void note(JournalEntry entry, Progress progress) {
    if (progress instanceof Progress.Done) {
      log.applied(entry);
    } else if (progress instanceof Progress.NotStarted) {
      log.failed(entry, DID_NOT_STICK);
    } else if (progress instanceof Progress.Failed failed) {
      if (controls.inspect(entry) instanceof Inspection.AlreadyDone) {
        takeBack(entry, failed.reason());
      } else {
        log.failed(entry, failed.reason());
      }
    } else if (isOverdue(loop, plan, entry)) {
      takeBack(
          entry,
          "It did not finish within " + loop.apply().actionTimeout().toMinutes() + " minutes.");
    }
  }

  private void takeBack(JournalEntry entry, String cause) {
    loop.store()
        .run(
            () -> {
              log.applied(entry);
              log.worse(entry, cause);
            });
  }

  static boolean isOverdue(Loop loop, Plan plan, JournalEntry entry) {
    return loop.clusterTime(plan)
        .isAfter(entry.changedAt().orElseThrow().plus(loop.apply().actionTimeout()));
  }
}
