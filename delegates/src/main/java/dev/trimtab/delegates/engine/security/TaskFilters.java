package dev.trimtab.delegates.engine.security;

import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.delegates.engine.projects.ProjectTasks;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.FilterService;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.task.TaskQuery;

/**
 * Tasklist's ready-made filters. They need no expression, since each user sees only the tasks of
 * their own groups.
 */
public record TaskFilters(FilterService filters, TaskService tasks) {
  private static final String PLAN = "approve-plan";
  private static final String STANDING = "grant-standing-approval";
  private static final String REVIEW = "review-observation";

  /** A task's priority stands for its plan's gravest risk, so that lists can sort and filter. */
  public static int priority(Risk.Level level) {
    return switch (level) {
      case LOW -> 50;
      case MEDIUM -> 70;
      case HIGH -> 90;
    };
  }

  /** Makes those that are missing. */
  List<String> ids() {
    return List.of(
        filter(0, "Plans to approve", "All that waits for an answer", tasks(PLAN, STANDING)),
        filter(
            1,
            "High risk",
            "Plans with an action of high risk",
            tasks(PLAN).taskMinPriority(priority(Risk.Level.HIGH))),
        filter(
            2,
            "Reverts",
            "Plans that take an earlier one back",
            tasks(PLAN).processVariableValueEquals("kind", Reverting.PROCESS)),
        filter(
            3, "Standing approvals", "Requests to run plans with nobody asked", tasks(STANDING)));
  }

  /** Makes it if it is missing. */
  String reviews() {
    return filter(4, "Observations to review", "Doubtful results of calibration", tasks(REVIEW));
  }

  /** Makes it if it is missing. */
  String projects() {
    return filter(
        5,
        "Projects",
        "Applications to write or review, and results to report",
        tasks(
            ProjectTasks.EDIT,
            ProjectTasks.MENTOR_REVIEW,
            ProjectTasks.BODY_REVIEW,
            ProjectTasks.REPORT));
  }

  private TaskQuery tasks(String... keys) {
    return tasks.createTaskQuery().taskDefinitionKeyIn(keys);
  }

  private String filter(int position, String name, String description, TaskQuery query) {
    Map<String, Object> look =
        Map.of("priority", position, "description", description, "refresh", true);
    return filters.createTaskFilterQuery().filterName(name).list().stream()
        .findFirst()
        .orElseGet(
            () ->
                filters.saveFilter(filters.newTaskFilter(name).setQuery(query).setProperties(look)))
        .getId();
  }
}
