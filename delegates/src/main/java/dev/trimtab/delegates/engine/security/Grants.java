package dev.trimtab.delegates.engine.security;

import static org.camunda.bpm.engine.authorization.Authorization.ANY;

import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.AuthorizationService;
import org.camunda.bpm.engine.FilterService;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.TaskService;
import org.camunda.bpm.engine.authorization.Authorization;
import org.camunda.bpm.engine.authorization.Permission;
import org.camunda.bpm.engine.authorization.Permissions;
import org.camunda.bpm.engine.authorization.ProcessDefinitionPermissions;
import org.camunda.bpm.engine.authorization.Resource;
import org.camunda.bpm.engine.authorization.Resources;
import org.camunda.bpm.engine.filter.Filter;

/** What each group may do in the engine. A grant that exists is left as an admin set it. */
public final class Grants {
  private static final String CARRY_OUT = "carry-out-plan";
  private static final String TASK_FILTER = "Plans to approve";

  private final AuthorizationService authorizations;
  private final FilterService filters;
  private final TaskService tasks;
  private final IdentityService identity;
  private final Callers callers;

  Grants(ProcessEngine engine, Callers callers) {
    this.callers = callers;
    this.identity = engine.getIdentityService();
    this.authorizations = engine.getAuthorizationService();
    this.filters = engine.getFilterService();
    this.tasks = engine.getTaskService();
  }

  /** A requester may not read groups, so the engine's checks are off for this. */
  public boolean knows(String group) {
    return callers.asTrimtab(() -> identity.createGroupQuery().groupId(group).count() > 0);
  }

  /** Any member may answer the task, or take it from a colleague who claimed it and left. */
  public void letAnswer(String group, String taskId) {
    callers.asTrimtab(
        () -> {
          letApprove(group);
          grant(
              group,
              Resources.TASK,
              taskId,
              Permissions.READ,
              Permissions.TASK_WORK,
              Permissions.TASK_ASSIGN);
          return group;
        });
  }

  private void letApprove(String group) {
    grant(group, Resources.APPLICATION, "tasklist", Permissions.ACCESS);
    grant(group, Resources.FILTER, taskFilter().getId(), Permissions.READ);
    grant(group, Resources.PROCESS_DEFINITION, CARRY_OUT, Permissions.READ);
    grant(group, Resources.PROCESS_DEFINITION, StandingRequest.PROCESS, Permissions.READ);
  }

  void toRoles(List<String> startableProcesses) {
    for (Resource resource : Resources.values()) {
      grant(Role.ADMIN.group(), resource, ANY, Permissions.ALL);
    }
    letApprove(Role.APPROVER.group());
    for (Role starter : List.of(Role.OPERATOR, Role.PIPELINE)) {
      grant(starter.group(), Resources.PROCESS_INSTANCE, ANY, Permissions.CREATE);
      for (String key : startableProcesses) {
        grant(
            starter.group(),
            Resources.PROCESS_DEFINITION,
            key,
            Permissions.READ,
            Permissions.CREATE_INSTANCE);
      }
    }
    // No UPDATE: it would let an operator set variables and move tokens.
    String operators = Role.OPERATOR.group();
    grant(
        operators,
        Resources.PROCESS_DEFINITION,
        ANY,
        Permissions.READ,
        Permissions.READ_INSTANCE,
        Permissions.READ_HISTORY,
        Permissions.READ_TASK,
        Permissions.DELETE_INSTANCE,
        ProcessDefinitionPermissions.RETRY_JOB);
    grant(
        operators, Resources.DECISION_DEFINITION, ANY, Permissions.READ, Permissions.READ_HISTORY);
    grant(operators, Resources.DEPLOYMENT, ANY, Permissions.READ);
    grant(operators, Resources.APPLICATION, "cockpit", Permissions.ACCESS);
    grant(operators, Resources.APPLICATION, "tasklist", Permissions.ACCESS);
    grant(operators, Resources.FILTER, taskFilter().getId(), Permissions.READ);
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

  private void grant(String group, Resource resource, String id, Permission... permissions) {
    if (authorizations
            .createAuthorizationQuery()
            .groupIdIn(group)
            .resourceType(resource)
            .resourceId(id)
            .count()
        == 0) {
      Authorization grant = authorizations.createNewAuthorization(Authorization.AUTH_TYPE_GRANT);
      grant.setGroupId(group);
      grant.setResource(resource);
      grant.setResourceId(id);
      grant.setPermissions(permissions);
      authorizations.saveAuthorization(grant);
    }
  }
}
