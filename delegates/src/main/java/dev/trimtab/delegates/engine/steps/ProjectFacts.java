package dev.trimtab.delegates.engine.steps;

import dev.trimtab.algorithms.projects.Application;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.projects.ProjectFile;
import dev.trimtab.delegates.projects.ProjectPolicy;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.List;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions in review-project read. It is the store's word, as callers set variables.
 */
public record ProjectFacts(Loop loop, ProjectPolicy policy) {
  public String state(DelegateExecution execution) {
    return loop.store()
        .projects()
        .find(execution.getProcessInstanceId())
        .map(project -> project.state().label())
        .orElse("deleted");
  }

  public Application application(DelegateExecution execution) {
    return new ProjectFile(loop, execution.getProcessInstanceId()).read().application();
  }

  /** How long it would hold its share, which is granted even before its start date. */
  public long days(DelegateExecution execution) {
    Application application = application(execution);
    LocalDate today = LocalDate.ofInstant(loop.now(), ZoneOffset.UTC);
    return ChronoUnit.DAYS.between(today, application.end()) + 1;
  }

  /** The end of its last day. */
  public Date end(DelegateExecution execution) {
    return Date.from(
        application(execution).end().plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant());
  }

  /** The table's answers as one text, as a list in a variable would be a serialised object. */
  public String joined(List<String> bodies) {
    return bodies.stream().distinct().collect(Collectors.joining(","));
  }

  public List<String> split(@Nullable String bodies) {
    return bodies == null || bodies.isEmpty() ? List.of() : List.of(bodies.split(","));
  }

  public String reminders() {
    return "R/" + policy.remindEvery();
  }

  public String askAgainAfter() {
    return policy.askAgainAfter().toString();
  }
}
