package dev.trimtab.delegates.engine.security;

import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.FilterService;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.filter.Filter;

/** Tasklist's ready-made filters. */
record TaskFilters(FilterService filters, TaskService tasks) {
  private static final String TASK_FILTER = "Plans to approve";

  /** Makes those that are missing. */
  List<String> ids() {
    return List.of(taskFilter().getId());
  }

  /** It needs no expression, since each user sees only the tasks of their own groups. */
  private Filter taskFilter() {
    return filters.createTaskFilterQuery().filterName(TASK_FILTER).list().stream()
        .findFirst()
        .orElseGet(
            () ->
                filters.saveFilter(
                    filters
                        .newTaskFilter(TASK_FILTER)
                        .setQuery(
                            tasks
                                .createTaskQuery()
                                .taskDefinitionKeyIn("approve-plan", "grant-standing-approval"))
                        .setProperties(Map.of("refresh", true))));
  }
}
