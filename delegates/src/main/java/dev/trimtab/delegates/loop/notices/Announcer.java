package dev.trimtab.delegates.loop.notices;

import dev.trimtab.connectors.store.Notice;
import dev.trimtab.connectors.store.Notice.Event;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Fills the outbox, and calls nothing outside. Use it in the transaction of the event. */
public record Announcer(Loop loop) {

  private record News(
      Event event,
      String subject,
      Optional<String> cluster,
      Optional<String> group,
      Optional<String> topic) {}

  /** The reminder is queued now as well. An answer makes it stale. */
  public void planWaits(Plan plan) {
    tell(about(plan, Event.PLAN_WAITING, topic(plan)), loop.now());
    Duration halfLeft = Duration.between(loop.now(), plan.expiresAt()).dividedBy(2);
    Duration lead = Collections.min(List.of(loop.notices().remindBefore(), halfLeft));
    tell(about(plan, Event.PLAN_EXPIRING, Optional.empty()), plan.expiresAt().minus(lead));
  }

  public void rolledBack(Plan plan) {
    tell(about(plan, Event.PLAN_ROLLED_BACK, topic(plan)), loop.now());
  }

  public void mergeWaits(Plan plan) {
    tell(about(plan, Event.MERGE_WAITING, topic(plan)), loop.now());
  }

  /** Harm goes on until someone acts, so this is never held back as routine. */
  public void undoWaits(Plan plan) {
    tell(about(plan, Event.UNDO_WAITING, Optional.empty()), loop.now());
  }

  public void standingRequested(StandingApproval standing) {
    tell(
        new News(
            Event.STANDING_REQUESTED,
            standing.id(),
            Optional.of(standing.scope().cluster()),
            standing.approverGroup(),
            Optional.empty()),
        loop.now());
  }

  /** A bad night makes many reviews at once, so like notices are sent as one. */
  public void reviewWaits(Run run, String taskId, String group) {
    Optional<String> topic = Optional.of(isRoutine(run) ? run.processKey() : run.id());
    Optional<String> cluster = Optional.of(run.cluster());
    tell(new News(Event.REVIEW_WAITING, taskId, cluster, Optional.of(group), topic), loop.now());
  }

  public void projectWaits(Event event, String taskId, String cluster, String group) {
    tell(
        new News(event, taskId, Optional.of(cluster), Optional.of(group), Optional.empty()),
        loop.now());
  }

  public void pauseTripped() {
    tell(
        new News(
            Event.PAUSE_TRIPPED, "pause", Optional.empty(), Optional.empty(), Optional.empty()),
        loop.now());
  }

  /** Of the approving groups, only that of the instance's own plan is told. */
  public void incident(Run run, String instanceId, String incidentId) {
    Optional<String> group =
        loop.store().plans().carriedOutBy(instanceId).flatMap(Plan::approverGroup);
    Optional<String> topic = topic(run, group.orElse(""));
    tell(
        new News(Event.INCIDENT, incidentId, Optional.of(run.cluster()), group, topic), loop.now());
  }

  /** Only the webhook that the run named hears of this, whatever its limits. */
  public void runEnded(Run run) {
    Optional<String> cluster = Optional.of(run.cluster());
    News news = new News(Event.RUN_ENDED, run.id(), cluster, Optional.empty(), Optional.empty());
    run.webhook().ifPresent(webhook -> queue(webhook, news, loop.now()));
  }

  private static News about(Plan plan, Event event, Optional<String> topic) {
    return new News(event, plan.id(), Optional.of(plan.cluster()), plan.approverGroup(), topic);
  }

  private Optional<String> topic(Plan plan) {
    return loop.store()
        .runs()
        .find(plan.origin().runId())
        .flatMap(run -> topic(run, plan.origin().scope().selection()));
  }

  private Optional<String> topic(Run run, String part) {
    return isRoutine(run)
        ? Optional.of(String.join(" ", run.processKey(), run.cluster(), part))
        : Optional.empty();
  }

  /** Whether the like of it may come every few minutes. Each revert is news of its own. */
  private boolean isRoutine(Run run) {
    boolean scheduled =
        run.requester().equals(Caller.SCHEDULER.name())
            && !run.processKey().equals(Reverting.PROCESS);
    return scheduled
        || loop.store().standingApprovals().all().stream()
            .filter(standing -> standing.isInForceAt(loop.now()))
            .map(StandingApproval::scope)
            .anyMatch(s -> s.kind().equals(run.processKey()) && s.cluster().equals(run.cluster()));
  }

  private void tell(News news, Instant due) {
    loop.notices().audiences().stream()
        .filter(audience -> audience.wants(news.event(), news.cluster(), news.group()))
        .forEach(audience -> queue(audience.channel(), news, due));
  }

  private void queue(String channel, News news, Instant due) {
    Notice notice =
        new Notice(
            UUID.randomUUID().toString(),
            channel,
            news.event(),
            news.subject(),
            news.cluster().filter(name -> !name.equals(Run.NO_CLUSTER)),
            news.topic().map(topic -> news.event() + " " + topic),
            0);
    loop.store().outbox().add(notice, due);
  }
}
