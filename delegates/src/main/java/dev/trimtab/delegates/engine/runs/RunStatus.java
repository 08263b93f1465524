package dev.trimtab.delegates.engine.runs;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.kinds.jobs.JobView;
import dev.trimtab.delegates.kinds.vms.creating.CreatedVm;
import dev.trimtab.delegates.observations.Result;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A run as a pipeline sees it.
 *
 * @param waitingFor the group that has to act, while it is waiting
 */
public record RunStatus(
    String id,
    String process,
    Optional<String> businessKey,
    String requester,
    Optional<String> cluster,
    State state,
    Optional<String> waitingFor,
    Optional<String> reason,
    Optional<String> planId,
    Results results,
    Instant startedAt,
    Optional<Instant> endedAt) {
  /**
   * A run succeeds if there was nothing to do, if every approved action was verified, if its job
   * succeeded, or if every observation was published.
   */
  public enum State {
    RUNNING,
    WAITING,
    SUCCEEDED,
    FAILED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One of a run's plans. */
  public record Part(
      String id,
      Optional<String> namespace,
      Optional<String> approverGroup,
      String state,
      String summary) {
    static Part of(Plan plan) {
      return new Part(
          plan.id(),
          plan.origin().namespace(),
          plan.approverGroup(),
          plan.state().toString(),
          plan.summary());
    }
  }

  /**
   * A run has a plan for each owned namespace and one for the rest, and two where a standing
   * approval covers only a part. The run names the last.
   */
  public record Results(
      List<String> planIds,
      List<Part> plans,
      Optional<String> planState,
      List<Saving> realised,
      List<Result> observations,
      List<CreatedVm> vms,
      Optional<JobView> job) {}
}
