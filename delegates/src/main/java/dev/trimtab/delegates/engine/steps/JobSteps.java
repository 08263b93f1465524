package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.jobs.JobRuns;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of {@code dispatch-job}. */
@Configuration(proxyBeanMethods = false)
public class JobSteps {
  private final RunIntake intake;
  private final JobRuns jobs;

  JobSteps(Loops loops, RunIntake intake, Dispatching kind) {
    this.intake = intake;
    this.jobs = new JobRuns(loops.joining(), kind);
  }

  /** Runs in the caller's request, so a job is in the queue exactly if its start was answered. */
  @Bean
  JavaDelegate trimtabJoinQueue() {
    return execution ->
        Refusals.answering(() -> jobs.join(intake.run(execution), intake.options(execution)));
  }

  @Bean
  JavaDelegate trimtabLookAtJob() {
    return execution -> {
      Run run = intake.run(execution);
      JobRuns.Next next = jobs.look(run);
      execution.setVariable("next", next.name());
      jobs.latestPlanId(run).ifPresent(id -> execution.setVariable(Variables.PLAN_ID, id));
    };
  }
}
