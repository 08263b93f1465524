package dev.trimtab.delegates.loop.execution;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.approval.Approvals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
  private final Following following;

  public Applying(Loop loop, Plan plan) {
    this.loop = loop;
    this.plan = plan;
    this.log = new Logbook(loop, plan);
    this.clearance = new Clearance(loop, plan);
    this.controls = loop.controls(plan);
    this.following = new Following(loop, plan);
  }

  public void step() {
    Set<Integer> approved = new Approvals(loop).require(plan);
    for (JournalEntry entry : log.inHand()) {
      if (!approved.contains(entry.number())) {
        throw new Impasse(
            "Action %d was not approved, so nothing more is applied. Cancel this run."
                .formatted(entry.number()));
      }
    }
    following.follow(log.inHand(ActionState.APPLYING));
    Instant stop = loop.now().plus(STEP);
    // Each round may clear the way for the next, as a prerequisite does.
    boolean started = true;
    while (started && loop.now().isBefore(stop)) {
      started = startWhatIsReady();
    }
    log.waitingFor(clearance.firstDelay(pending()).or(following::waitingFor));
  }

  /** Returns whether it started any. */
  private boolean startWhatIsReady() {
    pending()
        .forEach(entry -> clearance.obstacle(entry).ifPresent(reason -> log.skip(entry, reason)));
    List<List<JournalEntry>> calls = clearance.ready(pending(), controls);
    Instant checkedAt = loop.now();
    Set<Integer> safe =
        new Rechecking(loop).skipUnsafe(plan, calls.stream().flatMap(List::stream).toList());
    // From here, or a recheck that outlasts a step would never be followed by a start.
    Instant stop = loop.now().plus(STEP);
    boolean any = false;
    for (List<JournalEntry> call : calls) {
      if (loop.now().isBefore(stop)) {
        any |=
            attempt(
                call.stream().filter(entry -> safe.contains(entry.number())).toList(), checkedAt);
      }
    }
    return any;
  }

  /** Returns whether any of them got further. */
  private boolean attempt(List<JournalEntry> together, Instant checkedAt) {
    List<JournalEntry> wanted = new ArrayList<>();
    controls
        .inspect(together)
        .forEach(
            (entry, seen) -> {
              if (seen instanceof Inspection.Drifted drifted) {
                log.skip(entry, "Drifted. " + drifted.reason());
              } else if (seen instanceof Inspection.AlreadyDone) {
                log.applied(entry);
              } else {
                wanted.add(entry);
              }
            });
    keepToTheirWay(wanted);
    log.noteBaselines(wanted, controls.baselines(wanted));
    List<JournalEntry> claimed = clearance.claim(wanted, checkedAt);
    following.start(claimed.stream().map(entry -> log.get(entry.number())).toList());
    return wanted.size() < together.size() || !claimed.isEmpty();
  }

  /** What was to be handed over keeps to no wave or rate, so it must not reach the cluster. */
  private void keepToTheirWay(List<JournalEntry> wanted) {
    List<JournalEntry> lost =
        new ArrayList<>(wanted.stream().filter(JournalEntry::isAwaited).toList());
    lost.removeAll(new HashSet<>(controls.toHandOver(lost)));
    lost.forEach(entry -> log.skip(entry, "It was to be exported, and no longer would be."));
    wanted.removeAll(lost);
  }

  private List<JournalEntry> pending() {
    return log.inHand(ActionState.PENDING);
  }
}
