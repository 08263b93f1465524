package dev.trimtab.delegates.engine.security;

import static org.camunda.bpm.engine.authorization.Authorization.ANY;

import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.projects.ProjectFile;
import dev.trimtab.delegates.projects.ProjectGroup;
import java.util.List;
import java.util.Optional;
import org.camunda.bpm.engine.AuthorizationService;
import org.camunda.bpm.engine.IdentityService;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.authorization.Authorization;
import org.camunda.bpm.engine.authorization.Permission;
import org.camunda.bpm.engine.authorization.Permissions;
import org.camunda.bpm.engine.authorization.ProcessDefinitionPermissions;
import org.camunda.bpm.engine.authorization.Resource;
import org.camunda.bpm.engine.authorization.Resources;

/** What each group may do in the engine. A grant that exists is left as an admin set it. */
public final class Grants {
  private static final String CARRY_OUT = "carry-out-plan";

  private final AuthorizationService authorizations;
  private final TaskFilters filters;
  private final IdentityService identity;
  private final Callers callers;

  Grants(ProcessEngine engine, Callers callers) {
    this.callers = callers;
    this.identity = engine.getIdentityService();
    this.authorizations = engine.getAuthorizationService();
    this.filters = new TaskFilters(engine.getFilterService(), engine.getTaskService());
  }

  /** A requester may not read groups, so the engine's checks are off for this. */
  public boolean knows(String group) {
    return callers.asTrimtab(() -> identity.createGroupQuery().groupId(group).count() > 0);
  }

  /** Any member may answer the task, or take it from a colleague who claimed it and left. */
  public void letAnswer(String group, String taskId) {
    open(taskId, group, () -> letApprove(group));
  }

  /** The same for a doubtful observation, which has a group of its own. */
  public void letReview(String taskId) {
    open(taskId, Role.REVIEWER.group(), this::letReview);
  }

  /** A project's task is a group's, or that of one of its members alone. */
  public void letAnswerForProject(String group, Optional<String> person, String taskId) {
    if (person.isEmpty()) {
      open(taskId, group, () -> letSeeProjectTasks(group));
      return;
    }
    Authorization grant =
        callers.asTrimtab(
            () -> authorizations.createNewAuthorization(Authorization.AUTH_TYPE_GRANT));
    grant.setUserId(person.get());
    grant.setResource(Resources.TASK);
    grant.setResourceId(taskId);
    grant.setPermissions(new Permission[] {Permissions.READ, Permissions.TASK_WORK});
    callers.asTrimtab(() -> authorizations.saveAuthorization(grant));
  }

  private void open(String taskId, String group, Runnable wayToIt) {
    callers.asTrimtab(
        () -> {
          wayToIt.run();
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
    letUseFilters(group);
    grant(group, Resources.PROCESS_DEFINITION, CARRY_OUT, Permissions.READ);
    grant(group, Resources.PROCESS_DEFINITION, StandingRequest.PROCESS, Permissions.READ);
  }

  private void letReview() {
    String reviewers = Role.REVIEWER.group();
    grant(reviewers, Resources.APPLICATION, "tasklist", Permissions.ACCESS);
    grant(reviewers, Resources.FILTER, filters.reviews(), Permissions.READ);
    grant(reviewers, Resources.PROCESS_DEFINITION, Preprocessing.PROCESS, Permissions.READ);
  }

  private void letSeeProjectTasks(String group) {
    grant(group, Resources.APPLICATION, "tasklist", Permissions.ACCESS);
    grant(group, Resources.FILTER, filters.projects(), Permissions.READ);
    grant(group, Resources.PROCESS_DEFINITION, ProjectFile.PROCESS, Permissions.READ);
  }

  private void toProjectGroups() {
    String applicants = ProjectGroup.APPLICANTS.id();
    grant(applicants, Resources.PROCESS_INSTANCE, ANY, Permissions.CREATE);
    grant(
        applicants,
        Resources.PROCESS_DEFINITION,
        ProjectFile.PROCESS,
        Permissions.READ,
        Permissions.CREATE_INSTANCE);
    for (ProjectGroup group : ProjectGroup.values()) {
      letSeeProjectTasks(group.id());
    }
  }

  void toRoles(List<String> startableProcesses) {
    for (Resource resource : Resources.values()) {
      grant(Role.ADMIN.group(), resource, ANY, Permissions.ALL);
    }
    letApprove(Role.APPROVER.group());
    letReview();
    toProjectGroups();
    grant(
        LentRights.GROUP,
        Resources.PROCESS_DEFINITION,
        Preprocessing.PROCESS,
        Permissions.READ_INSTANCE,
        Permissions.UPDATE_INSTANCE);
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
    letUseFilters(operators);
    grant(operators, Resources.FILTER, filters.reviews(), Permissions.READ);
  }

  private void letUseFilters(String group) {
    filters.ids().forEach(id -> grant(group, Resources.FILTER, id, Permissions.READ));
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
