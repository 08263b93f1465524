package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.store.JobEnd;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.store.Jobs;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.planning.Planning;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** The steps of a job's own run. They call no cluster. */
public record JobRuns(Loop loop, Dispatching kind) {
  /** What the run does next. The process branches on these names. */
  public enum Next {
    WAIT,
    ASK,
    SUCCEED,
    FAIL
  }

  /** So that a caller in a loop cannot make every round slow. */
  private static final int LONGEST_QUEUE = 10_000;

  /**
   * Puts the run's job in its cluster's queue.
   *
   * @throws Refusal if its variables make no sense, or the queue is full
   */
  public void join(Run run, Options options) {
    if (jobs().countOpen(run.cluster()) >= LONGEST_QUEUE) {
      throw Refusal.conflict(
          "The cluster %s has %d open jobs, which is the most. Try again when some have ended."
              .formatted(run.cluster(), LONGEST_QUEUE));
    }
    JobTicket ticket =
        new Tickets(kind.site(run.cluster())).read(run.id(), run.requester(), options);
    loop.store().run(() -> jobs().add(ticket, heldUntil(ticket)));
  }

  /** Makes the plan if a person has to be asked, and ends the run if the job is over. */
  public Next look(Run run) {
    if (job(run).state() == JobState.ASKING && ask(run)) {
      return Next.ASK;
    }
    StoredJob job = job(run);
    if (!job.state().isOver()) {
      return Next.WAIT;
    }
    boolean succeeded = job.state() == JobState.SUCCEEDED;
    new Endings(loop).endRun(run, succeeded, job.reason().orElseThrow());
    jobs().setAttended(job.id());
    return succeeded ? Next.SUCCEED : Next.FAIL;
  }

  /** The plan that submits its job, or else the last that asked about it. */
  public Optional<String> latestPlanId(Run run) {
    return job(run).planId().or(() -> question(run).map(Plan::id));
  }

  private Optional<Plan> question(Run run) {
    return loop.store().plans().ofRun(run.id()).stream().reduce((first, second) -> second);
  }

  /** Returns false, and ends the job, if the answer was no or there is nothing left to ask. */
  private boolean ask(Run run) {
    StoredJob job = job(run);
    Optional<Plan> refused =
        question(run)
            .filter(
                plan -> !Set.of(PlanState.VERIFIED, PlanState.SUPERSEDED).contains(plan.state()));
    if (refused.isPresent()) {
      end(job, JobState.REJECTED, whyNotAdmitted(refused.get()));
      return false;
    }
    try {
      new Planning(loop).plan(run, Dispatching.question(job.order()));
      return true;
    } catch (Refusal refusal) {
      end(job, JobState.FAILED, Triage.outdated(refusal));
      return false;
    }
  }

  private String whyNotAdmitted(Plan plan) {
    Optional<String> cause =
        plan.state() == PlanState.PARTLY_APPLIED
            ? loop.store().journal().get(plan.id(), 1).reason()
            : plan.reason();
    return "The job was not run. " + cause.orElse("Its plan was ended by hand.");
  }

  private void end(StoredJob job, JobState state, String reason) {
    jobs().end(job, new JobEnd(state, reason, loop.cluster(job.order().cluster()).now()));
  }

  /** Never so long that a run to its time limit would miss its deadline, or a window close. */
  private Optional<Instant> heldUntil(JobTicket ticket) {
    LastCall lastCall =
        LastCall.of(
            ticket.job(), kind.site(ticket.cluster()), loop.cluster(ticket.cluster()).windows());
    return loop.store()
        .dispatchers()
        .arrivalsHeldUntil(ticket.cluster(), ticket.arrivedAt())
        .filter(any -> ticket.deferrable())
        .map(until -> Instant.ofEpochSecond(lastCall.by(until.getEpochSecond())));
  }

  private StoredJob job(Run run) {
    return jobs()
        .find(run.id())
        .orElseThrow(() -> new Impasse("This instance has no job in the queue. Cancel it."));
  }

  private Jobs jobs() {
    return loop.store().jobs();
  }
}
