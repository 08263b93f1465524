package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.batch.BatchSite;
import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.JobTicket;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.loop.ClusterTime;
import dev.trimtab.delegates.loop.Controls;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.approval.Mandate;
import dev.trimtab.delegates.loop.approval.StandingDesk;
import dev.trimtab.delegates.loop.execution.PauseSwitch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sorts a cluster's queued jobs by what each needs next. It only reads, and only the store. */
final class Triage {
  private record Owner(String requester, String type) {}

  private final Loop loop;
  private final Tickets tickets;
  private final ClusterTime time;
  private final Instant now;
  private final Pause pause;
  private final Map<Owner, Optional<StandingApproval>> standings = new HashMap<>();
  private final Map<String, Integer> rooms = new HashMap<>();

  private final List<Candidate> waiting = new ArrayList<>();
  private final Map<String, String> hindrances = new HashMap<>();
  private final Map<StoredJob, String> outdated = new HashMap<>();
  private final List<StoredJob> coveredSince = new ArrayList<>();

  Triage(Loop loop, BatchSite site, List<StoredJob> jobs) {
    this.loop = loop;
    this.tickets = new Tickets(site);
    this.time = loop.cluster(site.name());
    this.now = time.now();
    this.pause = loop.store().pauses().current();
    for (StoredJob job : jobs) {
      if (job.state() == JobState.WAITING && job.cancellation().isEmpty()) {
        sort(job);
      } else if (job.state() == JobState.ASKING && standing(job.order()).isPresent()) {
        coveredSince.add(job);
      }
    }
  }

  static String outdated(Refusal refusal) {
    return "The settings no longer allow this job. " + refusal.getMessage();
  }

  /** In their order of arrival. */
  List<Candidate> waiting() {
    return waiting;
  }

  /** By id, what keeps jobs that are allowed to run from starting now, other than room. */
  Map<String, String> hindrances() {
    return hindrances;
  }

  /** Those that can never run, and why. */
  Map<StoredJob, String> outdated() {
    return outdated;
  }

  /** Those that wait for a person, although a standing approval now covers them. */
  List<StoredJob> coveredSince() {
    return coveredSince;
  }

  /** A new job is held against the nodes once, even if it cannot start yet. */
  boolean needsSurvey() {
    return waiting.stream()
        .anyMatch(one -> one.stored().reason().isEmpty() || !hindrances.containsKey(one.id()));
  }

  /** Whether the mandate's rate has room for one more job, which is then counted. */
  boolean takeRoom(Mandate mandate) {
    return !(mandate instanceof Mandate.Standing standing)
        || rooms.merge(standing.approval().id(), -1, Integer::sum) >= 0;
  }

  private void sort(StoredJob job) {
    try {
      Submission submission = tickets.submission(job.order(), job.processors());
      Optional<Mandate> mandate =
          admission(job).or(() -> standing(job.order()).map(Mandate.Standing::new));
      waiting.add(new Candidate(job, submission, mandate));
      mandate
          .flatMap(given -> hindrance(job, given))
          .ifPresent(why -> hindrances.put(job.id(), why));
    } catch (Refusal refusal) {
      outdated.put(job, outdated(refusal));
    }
  }

  /**
   * A person's approval, which holds only for what they saw: the template may have changed since. A
   * standing approval that admitted the job is no such thing, as it can end and has a rate.
   */
  private Optional<Mandate> admission(StoredJob job) {
    JobTicket ticket = job.order();
    return job.admittedBy()
        .flatMap(loop.store().plans()::find)
        .filter(plan -> plan.standingId().isEmpty())
        .filter(plan -> shownIn(plan).equals(tickets.submission(ticket, ticket.askedProcessors())))
        .map(Mandate.Earlier::new);
  }

  private Submission shownIn(Plan plan) {
    return Controls.change(loop.store().journal().get(plan.id(), 1), JobStage.class)
        .after()
        .submission();
  }

  private Optional<StandingApproval> standing(JobTicket ticket) {
    return standings.computeIfAbsent(
        new Owner(ticket.requester(), ticket.type()),
        any -> new StandingDesk(loop).covering(RoundPlans.origin(ticket.id(), ticket, "", now)));
  }

  private Optional<String> hindrance(StoredJob job, Mandate mandate) {
    if (job.isDeferredAt(now)) {
      return job.notBefore().map(start -> "Deferred until " + start + " at the latest.");
    }
    if (pause.isOn()) {
      return Optional.of(PauseSwitch.explain(pause));
    }
    if (!time.allowsChanges()) {
      return Optional.of("Waiting for a change window.");
    }
    if (mandate instanceof Mandate.Standing standing && room(standing.approval()) <= 0) {
      return Optional.of(
          "Keeping to the standing approval's %d jobs an hour."
              .formatted(standing.approval().bounds().maxPerHour()));
    }
    return Optional.empty();
  }

  private int room(StandingApproval standing) {
    return rooms.computeIfAbsent(standing.id(), any -> new StandingDesk(loop).room(standing, now));
  }
}
