package dev.trimtab.delegates.engine.notices;

import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.Notice;
import dev.trimtab.connectors.store.Pause;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.projects.ProjectTasks;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.notices.Message;
import dev.trimtab.delegates.observations.Reviews;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.runtime.Incident;
import org.camunda.bpm.engine.task.Task;

/** Says what a notice is about, as things stand when it is sent. */
final class Wording {
  private static final int MOST_NAMED = 5;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Loop loop;
  private final Store store;
  private final ProcessEngine engine;
  private final Links links;
  private final ProjectTasks projects;

  Wording(Loops loops, ProcessEngine engine, Links links, ProjectTasks projects) {
    this.projects = projects;
    this.loop = loops.independent();
    this.store = loop.store();
    this.engine = engine;
    this.links = links;
  }

  /** Nothing if it has been answered, resumed, retried or removed meanwhile. */
  Optional<Message> of(Notice notice) {
    String id = notice.subject();
    return switch (notice.event()) {
      case PLAN_WAITING -> waiting(notice, "Waiting for approval: ");
      case PLAN_EXPIRING -> waiting(notice, "About to expire: ");
      case PLAN_ROLLED_BACK -> store.plans().find(id).map(plan -> rolledBack(notice, plan));
      case MERGE_WAITING -> handedOver(notice, "Patches to merge: ", false);
      case UNDO_WAITING -> handedOver(notice, "Merge now, to undo harm: ", true);
      case STANDING_REQUESTED -> store.standingApprovals().find(id).flatMap(s -> asked(notice, s));
      case REVIEW_WAITING -> review(notice);
      case PROJECT_WAITING -> project(notice, "Project waiting: ");
      case PROJECT_LATE -> project(notice, "Project still waiting: ");
      case PAUSE_TRIPPED -> tripped(notice, store.pauses().current());
      case INCIDENT -> incident(notice);
      case RUN_ENDED -> store.runs().find(id).map(run -> ended(notice, run));
    };
  }

  static String time(Instant time) {
    return TIME.format(time);
  }

  private Optional<Message> waiting(Notice notice, String opening) {
    return store
        .plans()
        .find(notice.subject())
        .filter(plan -> plan.state() == PlanState.PROPOSED && !plan.hasExpiredAt(loop.now()))
        .flatMap(
            plan ->
                plan.instanceId()
                    .flatMap(this::task)
                    .map(
                        task ->
                            new Message(
                                notice,
                                opening + task.getName(),
                                List.of(
                                    question(
                                        plan.origin().requester(),
                                        plan.approverGroup(),
                                        plan.expiresAt())),
                                links.task(task.getId()),
                                plan.approverGroup())));
  }

  private Optional<Message> asked(Notice notice, StandingApproval standing) {
    return task(standing.id())
        .filter(task -> loop.now().isBefore(standing.expiresAt()))
        .map(
            task ->
                new Message(
                    notice,
                    "Standing approval requested: %s in %s"
                        .formatted(standing.scope().kind(), standing.scope().cluster()),
                    List.of(
                        standing.terms(),
                        question(
                            standing.requester(), standing.approverGroup(), standing.expiresAt())),
                    links.task(task.getId()),
                    standing.approverGroup()));
  }

  private Optional<Message> review(Notice notice) {
    return engine.getTaskService().createTaskQuery().taskId(notice.subject()).list().stream()
        .findFirst()
        .map(
            task ->
                new Message(
                    notice,
                    "Doubtful data: " + task.getName(),
                    List.of(
                        Objects.toString(task.getDescription(), ""),
                        "A member of "
                            + Reviews.GROUP
                            + " can accept, redo or discard the result."),
                    links.task(task.getId()),
                    Optional.of(Reviews.GROUP)));
  }

  private Optional<Message> project(Notice notice, String opening) {
    return projects
        .find(notice.subject())
        .map(
            question ->
                new Message(
                    notice,
                    opening + question.project().application().title(),
                    List.of(
                        "It waits for " + question.inWords() + ".",
                        projects
                            .whyNobody(question)
                            .orElse(
                                question.person().orElse("A member of " + question.group())
                                    + " can answer.")),
                    links.task(question.taskId()),
                    Optional.of(question.group()),
                    question.person()));
  }

  private Message rolledBack(Notice notice, Plan plan) {
    List<String> undone =
        store.journal().of(plan.id()).stream()
            .filter(entry -> entry.state() == ActionState.UNDONE)
            .map(entry -> "Undid " + entry.target() + ": " + entry.reason().orElse(""))
            .toList();
    List<String> lines = new ArrayList<>();
    lines.add("Plan " + plan.id() + ": " + plan.reason().orElse(""));
    lines.addAll(firstFew(undone));
    String opening =
        plan.state() == PlanState.ROLLED_BACK ? "Rolled back: " : "Partly rolled back: ";
    return new Message(
        notice, opening + plan.summary(), lines, links.plan(plan.id()), Optional.empty());
  }

  private Optional<Message> handedOver(Notice notice, String opening, boolean undo) {
    List<String> lines =
        store.journal().inHand(notice.subject()).stream()
            .filter(entry -> entry.waitsForPeople() && entry.awaitsUndo() == undo)
            .map(entry -> entry.target() + ": " + entry.reason().orElse(""))
            .toList();
    return store
        .plans()
        .find(notice.subject())
        .filter(plan -> !lines.isEmpty())
        .map(
            plan ->
                new Message(
                    notice,
                    opening + plan.summary(),
                    firstFew(lines),
                    links.plan(plan.id()),
                    plan.approverGroup()));
  }

  private static List<String> firstFew(List<String> lines) {
    Stream<String> rest =
        Stream.of(lines.size() - MOST_NAMED).filter(n -> n > 0).map(n -> "And " + n + " more.");
    return Stream.concat(lines.stream().limit(MOST_NAMED), rest).toList();
  }

  private Optional<Message> tripped(Notice notice, Pause pause) {
    return Optional.of(pause)
        .filter(current -> current.mode() == Pause.Mode.TRIPPED)
        .map(
            current ->
                new Message(
                    notice,
                    "The pause has tripped: no change starts in any cluster",
                    List.of(current.reason()),
                    links.overview(),
                    Optional.empty()));
  }

  private Optional<Message> incident(Notice notice) {
    Incident incident =
        engine
            .getRuntimeService()
            .createIncidentQuery()
            .incidentId(notice.subject())
            .singleResult();
    if (incident == null) {
      return Optional.empty();
    }
    String instance = incident.getProcessInstanceId();
    Optional<Plan> plan = store.plans().carriedOutBy(instance);
    return store
        .runs()
        .find(plan.map(carried -> carried.origin().runId()).orElse(instance))
        .map(
            run ->
                new Message(
                    notice,
                    "Stopped at an incident: " + plan.map(Plan::summary).orElse(name(run)),
                    List.of(
                        "Cause: " + Objects.toString(incident.getIncidentMessage(), "unknown."),
                        startedBy(run) + " It waits until an operator retries or cancels it."),
                    links.instance(instance),
                    Optional.empty()));
  }

  private Message ended(Notice notice, Run run) {
    return new Message(
        notice,
        (run.succeeded() ? "Run succeeded: " : "Run failed: ") + name(run),
        List.of(run.reason().orElse(""), startedBy(run)),
        store.plans().ofRun(run.id()).stream()
            .findFirst()
            .map(plan -> links.plan(plan.id()))
            .orElseGet(links::overview),
        Optional.empty());
  }

  private Optional<Task> task(String instance) {
    return engine.getTaskService().createTaskQuery().processInstanceId(instance).list().stream()
        .findFirst();
  }

  private static String question(String requester, Optional<String> group, Instant expiresAt) {
    return "Asked by %s. A member of %s can answer until %s."
        .formatted(requester, group.orElse("the approving group"), time(expiresAt));
  }

  private static String name(Run run) {
    return run.processKey() + run.clusterIfAny().map(" in "::concat).orElse("");
  }

  private static String startedBy(Run run) {
    return "Started by " + run.requester() + run.businessKey().map(" as "::concat).orElse("") + ".";
  }
}
