package dev.trimtab.delegates.engine.steps;

import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Grants;
import dev.trimtab.delegates.engine.security.TaskFilters;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Recorder;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.approval.Approvals;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of {@code carry-out-plan} up to the answer. */
@Configuration(proxyBeanMethods = false)
public class ApprovalSteps {
  private static final String COVERED = "covered";

  private final Loop loop;

  ApprovalSteps(Loops loops) {
    this.loop = loops.joining();
  }

  /** Ties the plan to this instance, and sets what the gateway and the policy table decide on. */
  @Bean
  JavaDelegate trimtabTakePlan() {
    return execution ->
        Refusals.answering(
            () -> {
              DelegateExecution caller = execution.getProcessInstance().getSuperExecution();
              String id = String.valueOf(execution.getVariable(Variables.PLAN_ID));
              if (caller == null
                  || !loop.store()
                      .plans()
                      .handTo(
                          id, caller.getProcessInstanceId(), execution.getProcessInstanceId())) {
                throw Refusal.invalid(
                    "Only the run that made a plan can have it carried out, and only once.");
              }
              Plan plan = Variables.plan(loop, execution);
              execution.setVariable(COVERED, plan.state() == PlanState.APPROVED);
              PolicyQuestion.pose(
                  execution,
                  plan.origin().reverts().isPresent() ? Reverting.PROCESS : plan.kind(),
                  plan.cluster(),
                  plan.origin().namespace(),
                  loop.store().journal().size(id),
                  plan.expiresAt());
            });
  }

  @Bean
  TaskListener trimtabAsk(Grants grants) {
    return task -> {
      Plan plan = Variables.plan(loop, task.getExecution());
      List<Risk.Level> risks =
          loop.store().journal().of(plan.id()).stream()
              .flatMap(entry -> entry.action().evidence().level().stream())
              .toList();
      int high = Collections.frequency(risks, Risk.Level.HIGH);
      String name = plan.summary() + (high == 0 ? "" : "; " + high + " of high risk");
      risks.stream()
          .max(Comparator.naturalOrder())
          .map(TaskFilters::priority)
          .ifPresent(task::setPriority);
      loop.store()
          .plans()
          .ask(
              plan.id(),
              PolicyQuestion.assign(task, plan.approverGroup(), name, plan.expiresAt(), grants));
    };
  }

  /**
   * Runs in the approver's request, so a refused answer leaves the task open. It sits on the flow
   * out of the task, because the engine turns whatever a task listener throws into a 500.
   */
  @Bean
  ExecutionListener trimtabDecide(Callers callers) {
    return execution ->
        Refusals.answering(
            () -> {
              Caller approver = callers.require();
              Options answer = PolicyQuestion.answer(execution, Set.of(Variables.PLAN_ID, COVERED));
              String planId = Variables.plan(loop, execution).id();
              if (!planId.equals(execution.getVariable(Variables.PLAN_ID))) {
                throw Refusal.conflict(
                    "The variable planId was altered, so the form showed another plan. Start a new"
                        + " run.");
              }
              new Approvals(loop).decide(planId, approver, answer.joining("excluded"));
              execution.setVariable(
                  "approved", Variables.plan(loop, execution).state() == PlanState.APPROVED);
            });
  }

  @Bean
  JavaDelegate trimtabExpire() {
    return execution ->
        new Endings(loop)
            .withdraw(
                Variables.plan(loop, execution),
                PlanState.EXPIRED,
                Recorder.TRIMTAB,
                "Nobody answered in time.");
  }
}
