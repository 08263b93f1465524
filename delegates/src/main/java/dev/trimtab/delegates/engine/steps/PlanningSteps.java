package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.planning.Outcome;
import dev.trimtab.delegates.loop.planning.Planning;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.util.List;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of a process that makes plans: check the request, plan, and record the outcome. */
@Configuration(proxyBeanMethods = false)
public class PlanningSteps {
  /** What the call activity iterates over, without a list in a variable. */
  public record PlanIds(Store store) {
    public List<String> of(DelegateExecution execution) {
      return store.plans().ofRun(execution.getProcessInstanceId()).stream().map(Plan::id).toList();
    }
  }

  private final Loop loop;
  private final RunIntake intake;

  PlanningSteps(Loops loops, RunIntake intake) {
    this.loop = loops.joining();
    this.intake = intake;
  }

  @Bean
  ExecutionListener trimtabAcceptRun() {
    return intake.accepting((caller, key, options) -> new Planning(loop).check(key, options));
  }

  @Bean
  ExecutionListener trimtabAcceptRevert() {
    return intake.accepting((caller, key, options) -> new Reverting(loop).check(caller, options));
  }

  @Bean
  JavaDelegate trimtabPlan(JobLocks locks) {
    return locks.holding(
        execution ->
            publish(
                execution,
                new Planning(loop).plan(intake.run(execution), intake.options(execution))));
  }

  @Bean
  JavaDelegate trimtabPlanRevert(JobLocks locks) {
    return locks.holding(
        execution ->
            publish(
                execution,
                new Reverting(loop).plan(intake.run(execution), Variables.options(execution))));
  }

  @Bean
  PlanIds trimtabPlanIds() {
    return new PlanIds(loop.store());
  }

  @Bean
  JavaDelegate trimtabEndRun() {
    return execution ->
        new Endings(loop)
            .endRun(intake.run(execution), "Its plan's process instance was ended by hand.");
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
    List<Plan> plans = outcome.plans();
    execution.setVariable("planned", !plans.isEmpty());
    if (plans.isEmpty()) {
      intake.end(execution, outcome.feasible(), outcome.reason());
    } else {
      execution.setVariable(Variables.PLAN_ID, plans.get(plans.size() - 1).id());
    }
  }
}
