package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.algorithms.dispatch.DispatchMethod;
import dev.trimtab.algorithms.dispatch.Matching;
import dev.trimtab.algorithms.dispatch.Round;
import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.store.JobEnd;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.store.Jobs;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One round over a surveyed cluster: what can never run, who has to be asked, and what starts. */
record Rounds(Loop loop, BatchSite site, JobProcesses processes) {
  /** A longer plan would be slow to read for each of its runs. The rest go in the next round. */
  private static final int MOST_STARTS = 100;

  /**
   * @param reasons by id, why jobs wait
   */
  record Decided(
      List<RoundPlans.Launch> launches, DispatchMethod method, Map<String, String> reasons) {}

  Decided decide(Triage triage, Floor floor) {
    Map<String, Candidate> ready = new LinkedHashMap<>();
    for (Candidate one : triage.waiting()) {
      if (fits(one, floor) && isAllowed(one) && !triage.hindrances().containsKey(one.id())) {
        ready.put(one.id(), one);
      }
    }
    if (ready.isEmpty()) {
      return new Decided(List.of(), DispatchMethod.DEFAULT, triage.hindrances());
    }
    jobs()
        .setReady(
            ready.values().stream()
                .filter(one -> one.stored().readyAt().isEmpty())
                .map(Candidate::id)
                .toList(),
            now());
    JobTicket oldest = ready.values().iterator().next().stored().order();
    DispatchMethod method = Tickets.method(Dispatching.question(oldest));
    Matching matching =
        floor.match(
            List.copyOf(ready.values()),
            method,
            new Estimates(site, loop.store()).runTimes(),
            loop.store().jobHistory(site.name()).longestWait(now().minus(Round.MEMORY)));
    Map<String, String> reasons = new HashMap<>(triage.hindrances());
    matching.left().forEach(skip -> reasons.put(skip.target(), skip.reason()));
    List<RoundPlans.Launch> launches = new ArrayList<>();
    for (Matching.Start start : matching.starts()) {
      Candidate one = Objects.requireNonNull(ready.get(start.job().id()));
      if (launches.size() < MOST_STARTS && triage.takeRoom(one.mandate().orElseThrow())) {
        launches.add(new RoundPlans.Launch(one, start));
      }
    }
    return new Decided(stillWanted(launches), method, reasons);
  }

  /** Ends a job that no node could hold, unless it is only a rescaling that made it too large. */
  private boolean fits(Candidate one, Floor floor) {
    Optional<String> obstacle = floor.whyNeverFits(one.submission());
    StoredJob job = one.stored();
    if (obstacle.isPresent() && job.processors() != job.order().askedProcessors()) {
      jobs().defer(job.id(), job.notBefore().orElseGet(this::now), job.order().askedProcessors());
    } else {
      obstacle.ifPresent(why -> jobs().end(job, new JobEnd(JobState.FAILED, why, now())));
    }
    return obstacle.isEmpty();
  }

  /** Leaves a job that nothing allows to a person. */
  private boolean isAllowed(Candidate one) {
    if (one.mandate().isEmpty()) {
      jobs().move(one.stored(), JobState.ASKING, Optional.of("No standing approval covers it."));
    }
    return one.mandate().isPresent();
  }

  /** Housekeeping would notice a deleted instance only after its job had started. */
  private List<RoundPlans.Launch> stillWanted(List<RoundPlans.Launch> launches) {
    if (launches.isEmpty()) {
      return launches;
    }
    Set<String> ids = launches.stream().map(one -> one.job().id()).collect(Collectors.toSet());
    Set<String> alive = processes.alive(ids);
    ids.stream()
        .filter(id -> !alive.contains(id))
        .forEach(id -> Cancellation.request(loop.store(), id, Endings.DELETED, now()));
    return launches.stream().filter(one -> alive.contains(one.job().id())).toList();
  }

  private Instant now() {
    return site.clock().instant();
  }

  private Jobs jobs() {
    return loop.store().jobs();
  }
}
