package dev.trimtab.delegates.engine.steps;

import dev.trimtab.delegates.models.Training;
import java.util.Set;
import org.camunda.bpm.engine.delegate.ExecutionListener;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of {@code train-model}. */
@Configuration(proxyBeanMethods = false)
public class TrainingSteps {
  private static final String NEEDED = "needed";

  private final Training training;
  private final RunIntake intake;

  TrainingSteps(Training training, RunIntake intake) {
    this.training = training;
    this.intake = intake;
  }

  @Bean
  ExecutionListener trimtabAcceptTraining() {
    return intake.accepting((caller, key, options) -> training.check(options));
  }

  @Bean
  JavaDelegate trimtabCheckModel(JobLocks locks) {
    return locks.holding(
        execution -> {
          Training.Finding needed =
              training.isNeeded(intake.run(execution), Variables.options(execution));
          execution.setVariable(NEEDED, needed.yes());
          if (!needed.yes()) {
            intake.end(execution, true, needed.detail());
          }
        });
  }

  @Bean
  JavaDelegate trimtabTrainModel(JobLocks locks) {
    return locks.holding(
        execution -> {
          Training.Finding replaced =
              training.train(intake.run(execution), Variables.options(execution, Set.of(NEEDED)));
          execution.setVariable("replaced", replaced.yes());
          intake.end(execution, true, replaced.detail());
        });
  }
}
