package dev.trimtab.delegates.engine.steps;

import dev.trimtab.algorithms.projects.Project;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.shares.ShareKeeper;
import dev.trimtab.delegates.kinds.shares.ShareOutcome;
import dev.trimtab.delegates.kinds.shares.Sharing;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.projects.ProjectFile;
import java.util.Optional;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The start and the end of change-share. */
@Configuration(proxyBeanMethods = false)
public class ShareSteps {
  private record Running(RuntimeService runtime, Store store) implements ShareKeeper.Processes {
    @Override
    public boolean isWindingUp(String projectId) {
      return runtime
              .createProcessInstanceQuery()
              .processInstanceId(projectId)
              .activityIdIn("withdraw", "ask-again")
              .count()
          > 0;
    }

    @Override
    public boolean isChanging(String projectId, String cluster) {
      return runtime
          .createProcessInstanceQuery()
          .processDefinitionKey(Sharing.NAME)
          .variableValueEquals(Sharing.PROJECT_ID, projectId)
          .list()
          .stream()
          .flatMap(instance -> store.runs().find(instance.getId()).stream())
          .anyMatch(run -> run.cluster().equals(cluster));
    }
  }

  private final Loop loop;
  private final Sharing kind;

  ShareSteps(Loops loops, Sharing kind) {
    this.loop = loops.joining();
    this.kind = kind;
  }

  /** The applicant is the requester, whoever's answer has led here. */
  @Bean
  ExecutionListener trimtabAcceptShare(Callers callers) {
    return execution ->
        Refusals.answering(
            () -> {
              Project project = kind.project(projectToChange(execution, callers));
              execution.setVariable(Sharing.PROJECT_ID, project.id());
              loop.store()
                  .runs()
                  .add(
                      execution.getProcessInstanceId(),
                      Sharing.NAME,
                      Optional.empty(),
                      project.applicant(),
                      Variables.options(execution)
                          .get(Sharing.CLUSTER)
                          .orElse(project.application().cluster()),
                      loop.now());
            });
  }

  @Bean
  JavaDelegate trimtabReportShare(RunIntake intake) {
    return execution -> {
      new Endings(loop).endRun(intake.run(execution), Endings.DELETED);
      Project project = kind.project(String.valueOf(execution.getVariable(Sharing.PROJECT_ID)));
      ShareOutcome outcome =
          ShareOutcome.enter(loop, kind.book().get(), project, intake.run(execution));
      execution.setVariable("shareOutcome", outcome.kind().toString());
      execution.setVariable("shareReason", outcome.reason());
      execution.setVariable("shareApprover", outcome.approver());
    };
  }

  @Bean
  ShareKeeper trimtabShareKeeper(Loops loops, RuntimeService runtime, TrimtabSettings settings) {
    return new ShareKeeper(
        loop,
        loops.independent(),
        kind,
        new Running(runtime, loops.independent().store()),
        settings.projects().askAgainAfter());
  }

  /** A review changes its own project's share. Upkeep, which has no login, may only withdraw. */
  private static String projectToChange(DelegateExecution execution, Callers callers) {
    ExecutionEntity caller = (ExecutionEntity) execution.getProcessInstance().getSuperExecution();
    if (caller != null && caller.getProcessDefinition().getKey().equals(ProjectFile.PROCESS)) {
      return caller.getProcessInstanceId();
    }
    if (caller == null
        && callers.current().isEmpty()
        && Sharing.WITHDRAW.equals(execution.getVariable(Sharing.CHANGE))) {
      return Variables.options(execution).require(Sharing.PROJECT_ID);
    }
    throw Refusal.forbidden(Sharing.ONLY_BY_REVIEW);
  }
}
