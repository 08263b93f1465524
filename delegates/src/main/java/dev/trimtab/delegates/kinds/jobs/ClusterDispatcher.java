package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.BatchSurvey;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.store.Dispatchers;
import dev.trimtab.connectors.store.JobEnd;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.Jobs;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Scope;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Recorder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One cluster's dispatcher. Every node runs it, and a row lets one at a time call the cluster. Each
 * look starts from what is stored, so nothing is lost with a node. With no job to follow and none
 * that could start, it calls nothing and writes nothing.
 */
public final class ClusterDispatcher {
  /** A dead node's hold runs out after this long. */
  private static final Duration HOLD = Duration.ofSeconds(30);

  private final Loop loop;
  private final Loop joining;
  private final Dispatching kind;
  private final BatchSite site;
  private final JobProcesses processes;
  private final DispatchPolicy policy;
  private final Tracker tracker;
  private Instant lastLook = Instant.EPOCH;

  /** {@code joining} writes in the engine's transaction, and {@code loop} in its own. */
  public ClusterDispatcher(
      Loop loop,
      Loop joining,
      Dispatching kind,
      String cluster,
      JobProcesses processes,
      DispatchPolicy policy) {
    this.loop = loop;
    this.joining = joining;
    this.kind = kind;
    this.site = kind.site(cluster);
    this.processes = processes;
    this.policy = policy;
    this.tracker = new Tracker(loop, site);
    loop.store()
        .run(
            () -> {
              loop.store().take(Store.Turn.SWEEP);
              loop.store().dispatchers().add(cluster);
            });
  }

  /** Call it often. It looks at once if a job has arrived, and otherwise once in each poll. */
  public synchronized void lookIfDue() {
    if (jobs().hasNews(site.name())) {
      look();
    } else if (Duration.between(lastLook, loop.now()).abs().compareTo(policy.poll()) >= 0) {
      // Less than a poll, or this node would give way to its own last look.
      look(policy.poll().multipliedBy(3).dividedBy(4));
    }
  }

  public synchronized void look() {
    look(Duration.ZERO);
  }

  /** Removes the jobs that ended long ago, and the cool-downs of no length that plans leave. */
  public void sweep() {
    Instant now = site.clock().instant();
    loop.store().jobHistory(site.name()).deleteBefore(now.minus(policy.keep()));
    loop.store().holds().dropLapsed(new Scope(Dispatching.NAME, site.name(), ""), now);
  }

  /** Leaves the cluster alone if any node has called it within {@code rest}. */
  private void look(Duration rest) {
    try {
      List<StoredJob> jobs = jobs().unattended(site.name());
      if (!jobs.isEmpty()) {
        attend(jobs, rest);
      }
    } finally {
      lastLook = loop.now();
    }
  }

  private void attend(List<StoredJob> jobs, Duration rest) {
    Triage triage = new Triage(loop, site, jobs);
    triage.outdated().forEach(this::fail);
    triage.coveredSince().forEach(this::stopAsking);
    if (!triage.needsSurvey() && due(jobs).isEmpty()) {
      explain(jobs, triage.hindrances());
    } else if (!callCluster(rest)) {
      return;
    }
    wakeRuns();
  }

  /** Returns false if another node is at it. */
  private boolean callCluster(Duration rest) {
    Dispatchers row = loop.store().dispatchers();
    Instant until = loop.now().plus(HOLD);
    if (!row.hold(site.name(), loop.now().minus(rest), until)) {
      return false;
    }
    try {
      tracker.follow(due(jobs().inFlight(site.name())));
      round(until);
    } catch (ClusterUnavailableException | BatchRefusal e) {
      explainToAll("The batch system cannot be read. " + e.getMessage());
    } catch (RuntimeException e) {
      explainToAll("The dispatcher failed, and tries again. The server's log has the cause.");
      throw e;
    } finally {
      row.moveHold(site.name(), until, loop.now());
    }
    return true;
  }

  private void round(Instant heldUntil) {
    List<StoredJob> open = jobs().open(site.name());
    Triage triage = new Triage(loop, site, open);
    if (!triage.needsSurvey()) {
      explain(open, triage.hindrances());
      return;
    }
    BatchSurvey survey = site.queue().survey();
    Rounds.Decided decided =
        new Rounds(loop, site, processes).decide(triage, new Floor(site, open, survey));
    if (!decided.launches().isEmpty()) {
      processes.atomically(() -> joining.store().run(() -> store(decided, heldUntil)));
    }
    explain(open, decided.reasons());
    tracker.dropLeftovers(survey);
  }

  /** If the survey outlasted the hold, another node may have given the same room away. */
  private void store(Rounds.Decided decided, Instant heldUntil) {
    if (joining.store().dispatchers().moveHold(site.name(), heldUntil, heldUntil)) {
      new RoundPlans(joining, kind, processes)
          .store(site.name(), decided.launches(), decided.method());
    }
  }

  private List<StoredJob> due(List<StoredJob> jobs) {
    Set<String> openPlans = openPlans().map(Plan::id).collect(Collectors.toSet());
    return jobs.stream().filter(job -> tracker.isDue(job, openPlans)).toList();
  }

  private void explainToAll(String reason) {
    List<StoredJob> open = jobs().open(site.name());
    explain(open, open.stream().collect(Collectors.toMap(StoredJob::id, job -> reason)));
  }

  private void explain(List<StoredJob> jobs, Map<String, String> reasons) {
    Map<String, String> changed = new HashMap<>();
    for (StoredJob job : jobs) {
      String reason = reasons.get(job.id());
      if (reason != null && !job.reason().equals(Optional.of(reason))) {
        changed.put(job.id(), reason);
      }
    }
    jobs().explain(changed);
  }

  private void fail(StoredJob job, String reason) {
    jobs().end(job, new JobEnd(JobState.FAILED, reason, site.clock().instant()));
  }

  /** Only while the question is open: an answer that has been given stands. */
  private void stopAsking(StoredJob job) {
    String reason = "A standing approval covers the job now.";
    processes.atomically(
        () -> {
          for (Plan plan : joining.store().plans().ofRun(job.id())) {
            if (new Endings(joining)
                .withdraw(plan, PlanState.SUPERSEDED, Recorder.TRIMTAB, reason)) {
              joining.store().jobs().move(job, JobState.WAITING, Optional.empty());
              processes.withdrawTask(plan);
            }
          }
        });
  }

  /** At every look until each has heard, since a run that is busy does not. */
  private void wakeRuns() {
    Set<String> asking = openPlans().map(plan -> plan.origin().runId()).collect(Collectors.toSet());
    for (String id : jobs().toTell(site.name())) {
      if (asking.contains(id)) {
        continue;
      }
      if (loop.store().runs().find(id).filter(run -> run.endedAt().isEmpty()).isPresent()) {
        processes.wake(id);
      } else {
        jobs().setAttended(id);
      }
    }
  }

  private Stream<Plan> openPlans() {
    return loop.store().plans().open().stream()
        .filter(plan -> plan.kind().equals(Dispatching.NAME));
  }

  private Jobs jobs() {
    return loop.store().jobs();
  }
}
