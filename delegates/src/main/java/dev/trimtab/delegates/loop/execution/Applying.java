package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Starts what may start of the wave in hand, and follows what has started. */
public final class Applying {
  /** A step hands its thread back after this long, and goes on in the next. */
  private static final Duration STEP = Duration.ofSeconds(15);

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
    Instant stop = loop.now().plus(STEP);
    List<String> delays = new ArrayList<>();
    for (JournalEntry entry : log.inHand()) {
      if (!approved.contains(entry.number())) {
        throw new IllegalStateException("Action " + entry.number() + " was not approved.");
      }
      if (entry.state() == ActionState.APPLYING) {
        follow(entry);
      } else if (entry.state() == ActionState.PENDING && loop.now().isBefore(stop)) {
        attempt(entry).ifPresent(delays::add);
      }
    }
    log.waitingFor(delays.stream().findFirst());
  }

  /** Asks the cluster what became of a started action. */
  void follow(JournalEntry entry) {
    note(entry, controls.poll(entry));
  }

  /** Returns why the action has to wait, if it does. */
  private Optional<String> attempt(JournalEntry entry) {
    Optional<String> obstacle = clearance.obstacle(entry);
    if (obstacle.isPresent()) {
      log.skip(entry, obstacle.get());
      return Optional.empty();
    }
    Optional<String> delay = clearance.delay(entry);
    if (delay.isPresent()) {
      return delay;
    }
    Inspection seen = controls.inspect(entry);
    if (seen instanceof Inspection.Drifted drifted) {
      log.skip(entry, "Drifted. " + drifted.reason());
    } else if (seen instanceof Inspection.AlreadyDone) {
      log.applied(entry);
    } else if (clearance.claim(entry)) {
      note(log.get(entry.number()), controls.start(entry));
    }
    return Optional.empty();
  }

  private void note(JournalEntry entry, Progress progress) {
    if (progress instanceof Progress.Done) {
      log.applied(entry);
    } else if (progress instanceof Progress.NotStarted) {
      log.notStarted(entry);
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
