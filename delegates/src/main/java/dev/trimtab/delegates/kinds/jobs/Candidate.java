package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.dispatch.Round;
import dev.trimtab.algorithms.jobs.Job;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.loop.approval.Mandate;
import java.time.Instant;
import java.util.Optional;

/**
 * A queued job, and what would be submitted for it.
 *
 * @param mandate what allows it to run; empty if nothing does yet
 */
record Candidate(StoredJob stored, Submission submission, Optional<Mandate> mandate) {
  String id() {
    return stored.id();
  }

  /** With what it will take, which a rescaling or the settings may have changed since it came. */
  Round.Queued queued(long now) {
    Job asked = stored.order().job();
    return new Round.Queued(
        new Job(
            asked.id(),
            stored.readyAt().map(Instant::getEpochSecond).orElse(now),
            submission.processors(),
            submission.timeLimit().toSeconds(),
            asked.user(),
            asked.type(),
            asked.size(),
            asked.urgency(),
            asked.deadline(),
            Optional.empty()),
        submission.mebibytes());
  }
}
