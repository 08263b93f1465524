package dev.trimtab.delegates.engine.steps;

import dev.trimtab.algorithms.spectra.CalibrationOptions;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.security.Grants;
import dev.trimtab.delegates.loop.Options;
import dev.trimtab.delegates.loop.notices.Announcer;
import dev.trimtab.delegates.observations.CalibrationJob;
import dev.trimtab.delegates.observations.Preprocessing;
import dev.trimtab.delegates.observations.Result;
import dev.trimtab.delegates.observations.Reviews;
import java.util.function.BiConsumer;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.delegate.TaskListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The steps of {@code preprocess-observation}. */
@Configuration(proxyBeanMethods = false)
@Import(NarrowWorkers.class)
public class ObservationSteps {
  private static final String OBSERVATION = "observation";

  /** What the model's gateways ask. The store answers, so no variable can steer a result. */
  public record Questions(Preprocessing preprocessing) {
    public int count(DelegateExecution execution) {
      return preprocessing.loop().store().observations().count(execution.getProcessInstanceId());
    }

    public String state(DelegateExecution execution) {
      return preprocessing.find(id(execution)).state().toString();
    }
  }

  private final Preprocessing preprocessing;
  private final RunIntake intake;

  ObservationSteps(Preprocessing preprocessing, RunIntake intake) {
    this.preprocessing = preprocessing;
    this.intake = intake;
  }

  @Bean
  Questions trimtabObservations() {
    return new Questions(preprocessing);
  }

  @Bean
  ExecutionListener trimtabAcceptObservations() {
    return intake.accepting(
        (caller, key, options) -> {
          preprocessing.check(options);
          return Run.NO_CLUSTER;
        });
  }

  /** The options move to the store, where each observation has its own. */
  @Bean
  JavaDelegate trimtabInspect(JobLocks locks) {
    return locks.holding(
        execution -> {
          preprocessing.inspect(intake.run(execution), Variables.options(execution));
          execution.removeVariables(CalibrationOptions.NAMES);
        });
  }

  @Bean
  ExecutionListener trimtabTakeObservation() {
    return execution -> {
      int position = (Integer) execution.getVariable("loopCounter");
      execution.setVariableLocal(
          OBSERVATION, Preprocessing.idOf(execution.getProcessInstanceId(), position));
    };
  }

  @Bean
  JavaDelegate trimtabOrderCalibration() {
    return execution ->
        execution.setVariableLocal(
            CalibrationJob.STAGING, preprocessing.order(id(execution)).toString());
  }

  /** At the task's end, while the worker's local variables still exist. */
  @Bean
  ExecutionListener trimtabHandBack() {
    ExecutionListener handBack = answered(preprocessing::handBack);
    return execution -> {
      if (!execution.isCanceled()) {
        handBack.notify(execution);
      }
    };
  }

  @Bean
  JavaDelegate trimtabCheckQuality() {
    return execution -> preprocessing.checkQuality(id(execution));
  }

  @Bean
  TaskListener trimtabAskForReview(Grants grants) {
    return task -> {
      Result result = Result.of(preprocessing.find(id(task.getExecution())));
      grants.letReview(task.getId());
      task.addCandidateGroup(Reviews.GROUP);
      task.setName(PolicyQuestion.shortened("Review " + result.title()));
      task.setDescription(PolicyQuestion.shortened(result.concern()));
      Announcer announcer = new Announcer(preprocessing.loop());
      Run run = intake.run(task.getExecution());
      preprocessing
          .loop()
          .store()
          .run(() -> announcer.reviewWaits(run, task.getId(), Reviews.GROUP));
    };
  }

  @Bean
  ExecutionListener trimtabReview(Callers callers) {
    return answered((id, sent) -> new Reviews(preprocessing).decide(id, callers.require(), sent));
  }

  @Bean
  JavaDelegate trimtabPublish() {
    return execution -> preprocessing.publish(id(execution));
  }

  @Bean
  JavaDelegate trimtabSumUp() {
    return execution -> preprocessing.sumUp(intake.run(execution));
  }

  /**
   * Runs in the request that completes a task, so a refused answer leaves the task open. The answer
   * is then forgotten, or a batch's other observations would see it.
   */
  private static ExecutionListener answered(BiConsumer<String, Options> step) {
    return execution ->
        Refusals.answering(
            () -> {
              Options sent = Variables.sent(execution);
              step.accept(id(execution), sent);
              execution.removeVariables(sent.values().keySet());
            });
  }

  private static String id(DelegateExecution execution) {
    return String.valueOf(execution.getVariable(OBSERVATION));
  }
}
