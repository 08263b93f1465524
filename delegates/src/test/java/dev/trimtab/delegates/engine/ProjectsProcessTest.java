package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.algorithms.projects.ProjectEvent;
import dev.trimtab.delegates.projects.ProjectGroup;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.Job;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.task.Task;
import org.camunda.bpm.engine.task.TaskQuery;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.BeforeEach;

/** A login for each part in a project's review, and the moves that they make. */
abstract class ProjectsProcessTest extends ProcessTest {
  static final Map<String, String> APPROVE = Map.of("decision", "approve");
  static final Map<String, String> ALL_BODIES = Map.of("cores", "40");

  @BeforeEach
  void castRoles() {
    // Other tests, and earlier ones here, leave members behind.
    for (ProjectGroup group : ProjectGroup.values()) {
      engine.getIdentityService().deleteGroup(group.id());
    }
    member("applicant", "applicants");
    member("mentor", "mentors");
    for (String body : List.of("college", "university", "enterprise")) {
      member(body, body + "-reviewers");
    }
  }

  /** Small enough for the college alone. */
  Map<String, Object> application(Map<String, String> changes) {
    LocalDate today = LocalDate.ofInstant(loops.joining().now(), ZoneOffset.UTC);
    Map<String, Object> fields =
        new HashMap<>(Map.of("cores", 2, "memoryGib", 0.5, "coreHours", "100"));
    fields.putAll(
        Map.of(
            "title",
            "Pulsar search",
            "summary",
            "Folds drift scans.",
            "field",
            "Astronomy",
            "team",
            "analyst，Observer"));
    fields.putAll(
        Map.of(
            "mentor",
            "mentor",
            "cluster",
            SHARD_CLUSTER,
            "start",
            today.toString(),
            "end",
            today.plusDays(9).toString()));
    fields.putAll(changes);
    return fields;
  }

  ProcessInstance apply(Map<String, String> changes) {
    return as(
        "applicant",
        () -> runtime.startProcessInstanceByKey("review-project", application(changes)));
  }

  ProcessInstance inReview(Map<String, String> changes) {
    ProcessInstance project = apply(changes);
    complete(only(project), "mentor", APPROVE);
    return project;
  }

  ProcessInstance approved() {
    ProcessInstance project = inReview(Map.of());
    complete(only(project), "college", APPROVE);
    return project;
  }

  ProcessInstance active() {
    ProcessInstance project = approved();
    answerPlan(project, APPROVE);
    return project;
  }

  ProcessInstance over() {
    ProcessInstance project = active();
    passWallTime(Duration.ofDays(10));
    fire("end-date");
    return project;
  }

  /** The instance of change-share that it has called. */
  ProcessInstance change(ProcessInstance project) {
    return carrier(project);
  }

  void answerPlan(ProcessInstance project, Map<String, String> answer) {
    answer(change(project), "approver", answer);
    look();
  }

  Task only(ProcessInstance project) {
    return tasks(project).singleResult();
  }

  Task of(ProcessInstance project, String body) {
    return tasks(project).taskVariableValueEquals("body", body).singleResult();
  }

  TaskQuery tasks(ProcessInstance project) {
    return engine.getTaskService().createTaskQuery().processInstanceId(project.getId());
  }

  void send(Task task, String user, Map<String, String> answer) {
    as(
        user,
        () ->
            engine
                .getTaskService()
                .completeWithVariablesInReturn(task.getId(), Map.copyOf(answer), false));
  }

  void complete(Task task, String user, Map<String, String> answer) {
    send(task, user, answer);
    runJobs();
  }

  /** Returns how many of these timers were due. */
  int fire(String timer) {
    List<Job> due =
        engine.getManagementService().createJobQuery().activityId(timer).executable().list();
    due.forEach(BpmnAwareTests::execute);
    runJobs();
    return due.size();
  }

  Project stored(ProcessInstance project) {
    return store.projects().find(project.getId()).orElseThrow();
  }

  /** Such as "SUBMITTED ENDORSED". */
  String history(ProcessInstance project) {
    return stored(project).history().stream()
        .map(event -> event.kind().name())
        .collect(joining(" "));
  }

  ProjectEvent lastEvent(ProcessInstance project) {
    List<ProjectEvent> history = stored(project).history();
    return history.get(history.size() - 1);
  }

  static Map<String, String> saying(String decision) {
    return Map.of("decision", decision, "comment", "Too vague.");
  }
}
