package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchRefusal;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.JobEnd;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.Jobs;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.kinds.jobs.JobStage.Stage;
import dev.trimtab.delegates.loop.Actuator;
import dev.trimtab.delegates.loop.Applied;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Progress;
import dev.trimtab.delegates.loop.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * Admits, submits and cancels jobs. A job is reserved, its id is stored, and only then is it
 * launched: whatever dies in between, it has one id, and so runs at most once.
 */
record Submitter(BatchSite site, Store store) implements Actuator<JobStage> {
  @Override
  public Inspection inspect(Change<JobStage> change) {
    Optional<StoredJob> found = jobs().find(change.after().jobId());
    if (found.isEmpty()) {
      return new Inspection.Drifted("The job ended long ago.");
    }
    StoredJob job = found.get();
    Stage goal = change.after().stage();
    if (goal == Stage.ABSENT && job.state() == JobState.CANCELLED) {
      return new Inspection.AlreadyDone();
    }
    if (job.state().isOver()) {
      return new Inspection.Drifted("The job has ended. " + job.reason().orElse(""));
    }
    if (goal != Stage.ABSENT && job.cancellation().isPresent()) {
      return new Inspection.Drifted(job.cancellation().get());
    }
    if (goal == Stage.SUBMITTED && job.state().isQueued()) {
      return new Inspection.Drifted("The job is back in the queue.");
    }
    return hasReached(goal, job) ? new Inspection.AlreadyDone() : new Inspection.AsPlanned();
  }

  @Override
  public Progress start(Change<JobStage> change, String key) {
    StoredJob job = job(change);
    return switch (change.after().stage()) {
      case ABSENT -> cancel(job);
      case ADMITTED -> admit(job);
      case SUBMITTED -> submit(job, change.after().submission());
    };
  }

  @Override
  public Progress poll(Change<JobStage> change, String key) {
    StoredJob job = job(change);
    return switch (change.after().stage()) {
      case ABSENT -> cancellation(job);
      case ADMITTED ->
          job.state() == JobState.ASKING ? new Progress.NotStarted() : new Progress.Done();
      case SUBMITTED -> launch(job);
    };
  }

  @Override
  public Verdict verify(Applied<JobStage> applied) {
    Optional<String> id = job(applied.change()).batchId();
    return new Verdict.Healthy(List.of(), id.map("Its id in the batch system is %s."::formatted));
  }

  @Override
  public Optional<String> whyIrreversible(Change<JobStage> change) {
    return change.after().stage() == Stage.ABSENT
        ? Optional.of("A cancelled job is not started again.")
        : Optional.empty();
  }

  private static boolean hasReached(Stage goal, StoredJob job) {
    return switch (goal) {
      case ABSENT -> job.state().isOver();
      case ADMITTED -> job.state() != JobState.ASKING;
      case SUBMITTED -> job.state().isLaunched();
    };
  }

  private Progress admit(StoredJob job) {
    List<Plan> questions = store.plans().ofRun(job.id());
    store.run(() -> jobs().admit(job.id(), questions.get(questions.size() - 1).id()));
    return new Progress.Done();
  }

  private Progress submit(StoredJob job, Submission submission) {
    if (job.batchId().isPresent() && launch(job) instanceof Progress.Done done) {
      return done;
    }
    try {
      String id = job.batchId().orElseGet(() -> site.queue().reserve(submission));
      if (job.batchId().isEmpty() && !store.write(() -> jobs().setBatchId(job.id(), id))) {
        return new Progress.Failed("The job left this plan before it was launched.");
      }
      site.queue().launch(id, submission);
      return launched(job);
    } catch (BatchRefusal refusal) {
      String reason = "The batch system refused it: " + refusal.getMessage();
      JobEnd end = new JobEnd(JobState.FAILED, reason, site.clock().instant());
      store.run(() -> jobs().end(jobs().find(job.id()).orElseThrow(), end));
      return new Progress.Failed(reason);
    }
  }

  /**
   * One that the system does not know may have run and been forgotten, so it is sent again only on
   * the system's word. The loop starts nothing once the plan has expired.
   */
  private Progress launch(StoredJob job) {
    if (job.batchId().isEmpty()) {
      return new Progress.NotStarted();
    }
    if (job.state() != JobState.MATCHED) {
      return new Progress.Done();
    }
    String id = job.batchId().get();
    BatchJob seen = site.queue().follow(List.of(id)).get(id);
    boolean waits =
        seen == null
            ? site.queue().awaitsLaunch(id)
            : seen.hasKey(job.id()) && seen.state() == BatchJob.State.HELD;
    return waits ? new Progress.NotStarted() : launched(job);
  }

  /** If a kill loses this write, the next poll makes it again. */
  private Progress launched(StoredJob job) {
    jobs().move(job, JobState.SUBMITTED, Optional.empty());
    return new Progress.Done();
  }

  private Progress cancel(StoredJob job) {
    Cancellation.request(store, job.id(), "Cancelled by a revert.", site.clock().instant());
    return cancellation(jobs().find(job.id()).orElseThrow());
  }

  private static Progress cancellation(StoredJob job) {
    if (job.state().isOver()) {
      return job.state() == JobState.CANCELLED
          ? new Progress.Done()
          : new Progress.Failed("The job ended first. " + job.reason().orElse(""));
    }
    return job.cancellation().isPresent()
        ? new Progress.Running("Being cancelled.")
        : new Progress.NotStarted();
  }

  private StoredJob job(Change<JobStage> change) {
    return jobs().find(change.after().jobId()).orElseThrow();
  }

  private Jobs jobs() {
    return store.jobs();
  }
}
