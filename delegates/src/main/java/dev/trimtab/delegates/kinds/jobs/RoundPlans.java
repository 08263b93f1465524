package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.Matching;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.store.Origin;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Scope;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.kinds.jobs.JobStage.Stage;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.approval.Mandate;
import dev.trimtab.delegates.loop.planning.Mandated;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Stores what a round decided, and starts the process that carries it out. It has a plan for each
 * requester and mandate, so that nobody is covered by their own approval or sees another's jobs.
 *
 * @param loop writes in the engine's transaction
 */
record RoundPlans(Loop loop, Dispatching kind, JobProcesses processes) {
  /** A job that is to start, and the matching's word on it. */
  record Launch(Candidate job, Matching.Start start) {}

  private record Part(String requester, Mandate mandate) {}

  static Origin origin(String runId, JobTicket ticket, String method, Instant now) {
    return new Origin(
        runId,
        ticket.requester(),
        new Scope(Dispatching.NAME, ticket.cluster(), Tickets.selection(ticket.type())),
        Optional.empty(),
        method,
        false,
        Optional.empty(),
        now,
        0,
        Optional.empty());
  }

  /** Call it in a transaction. Jobs that have changed since they were read are left out. */
  void store(String cluster, List<Launch> launches, DispatchMethod method) {
    Instant now = loop.cluster(cluster).now();
    Map<Part, List<Launch>> parts = new LinkedHashMap<>();
    for (Launch launch : launches) {
      StoredJob job = launch.job().stored();
      if (loop.store().jobs().match(job, launch.start().node(), now)) {
        Part part = new Part(job.order().requester(), launch.job().mandate().orElseThrow());
        parts.computeIfAbsent(part, any -> new ArrayList<>()).add(launch);
      }
    }
    if (parts.isEmpty()) {
      return;
    }
    String runId = processes.startRound();
    loop.store()
        .runs()
        .add(
            runId,
            Dispatching.ROUND,
            Optional.empty(),
            Caller.SCHEDULER.name(),
            cluster,
            loop.now());
    parts.forEach(
        (part, own) -> {
          Origin origin = origin(runId, own.get(0).job().stored().order(), method.label(), now);
          Proposal<JobStage> proposal =
              new Proposal<>(own.stream().map(this::action).toList(), List.of());
          Plan plan = new Mandated(loop).store(kind, origin, proposal, part.mandate());
          own.forEach(launch -> loop.store().jobs().setPlan(launch.job().id(), plan.id()));
        });
  }

  private Action<JobStage> action(Launch launch) {
    StoredJob job = launch.job().stored();
    Submission submission =
        new Tickets(kind.site(job.order().cluster()))
            .submission(job.order(), job.processors(), Optional.of(launch.start().node()));
    return JobStage.reach(Stage.SUBMITTED, submission, launch.start().why());
  }
}
