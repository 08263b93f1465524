package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.Refusal;
import dev.trimtab.delegates.loop.planning.Outcome;
import dev.trimtab.delegates.loop.planning.Planning;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.util.Optional;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.impl.persistence.entity.ExecutionEntity;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of a process that makes a plan: check the request, plan, and record the outcome. */
@Configuration(proxyBeanMethods = false)
public class PlanningSteps {
  private static final int LONGEST_BUSINESS_KEY = 255;

  private final Loops loops;
  private final Loop loop;

  PlanningSteps(Loops loops) {
    this.loops = loops;
    this.loop = loops.joining();
  }

  /** Runs in the caller's request, so a bad or repeated start leaves nothing behind. */
  @Bean
  ExecutionListener trimtabAcceptRun(Callers callers) {
    return execution ->
        Refusals.answering(() -> accept(execution, callers.current().orElse(Caller.SCHEDULER)));
  }

  @Bean
  JavaDelegate trimtabPlan(JobLocks locks) {
    return locks.holding(
        execution ->
            publish(
                execution, new Planning(loop).plan(run(execution), Variables.options(execution))));
  }

  @Bean
  JavaDelegate trimtabPlanRevert(JobLocks locks) {
    return locks.holding(
        execution ->
            publish(
                execution, new Reverting(loop).plan(run(execution), Variables.options(execution))));
  }

  @Bean
  JavaDelegate trimtabEndRun() {
    return execution -> new Endings(loop).endRun(run(execution), "It ended without a plan.");
  }

  private void accept(DelegateExecution execution, Caller caller) {
    String key = ((ExecutionEntity) execution).getProcessDefinition().getKey();
    Options options = Variables.options(execution);
    Optional<String> businessKey =
        Optional.ofNullable(execution.getProcessBusinessKey())
            .filter(text -> !text.isBlank())
            .map(text -> Options.checked("The businessKey", text, LONGEST_BUSINESS_KEY));
    refuseRepeat(businessKey);
    String cluster =
        key.equals(Reverting.PROCESS)
            ? new Reverting(loop).check(caller, options)
            : new Planning(loop).check(key, options);
    try {
      loop.store()
          .run(
              () ->
                  loop.store()
                      .runs()
                      .add(
                          execution.getProcessInstanceId(),
                          key,
                          businessKey,
                          caller.name(),
                          cluster,
                          loop.now()));
    } catch (RuntimeException e) {
      refuseRepeat(businessKey); // Another start with the same key may have won a moment ago.
      throw e;
    }
  }

  private void refuseRepeat(Optional<String> businessKey) {
    businessKey
        .flatMap(loops.independent().store().runs()::withBusinessKey)
        .ifPresent(
            first -> {
              throw Refusals.reply(
                  Refusal.conflict("The run " + first.id() + " has this businessKey already."),
                  first.id());
            });
  }

  private void publish(DelegateExecution execution, Outcome outcome) {
    RuntimeService runtime = execution.getProcessEngineServices().getRuntimeService();
    for (Plan superseded : outcome.superseded()) {
      superseded
          .instanceId()
          .ifPresent(
              instance ->
                  runtime
                      .createMessageCorrelation("plan-superseded")
                      .processInstanceId(instance)
                      .correlateAll());
    }
    execution.setVariable("planned", outcome.plan().isPresent());
    outcome
        .plan()
        .ifPresentOrElse(
            plan -> execution.setVariable(Variables.PLAN_ID, plan.id()),
            () ->
                loop.store()
                    .runs()
                    .end(execution.getProcessInstanceId(), true, outcome.reason(), loop.now()));
  }

  private Run run(DelegateExecution execution) {
    return loop.store()
        .runs()
        .find(execution.getProcessInstanceId())
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "This instance did not begin at its start event. Cancel it."));
  }
}
