package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.green.EpochRuns;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of {@code plan-green-epoch} around its plans. */
@Configuration(proxyBeanMethods = false)
public class EpochSteps {
  /** What the timer between two looks waits for. */
  public record NextLook(Function<DelegateExecution, Duration> delay) {
    /** As ISO 8601. */
    public String in(DelegateExecution execution) {
      return delay.apply(execution).toString();
    }
  }

  private final EpochRuns joining;
  private final EpochRuns independent;
  private final RunIntake intake;
  private final TrimtabSettings settings;

  EpochSteps(Loops loops, EpochRuns independent, RunIntake intake, TrimtabSettings settings) {
    this.joining = new EpochRuns(loops.joining(), independent.kind());
    this.independent = independent;
    this.intake = intake;
    this.settings = settings;
  }

  @Bean
  JavaDelegate trimtabOpenEpoch() {
    return execution -> joining.open(intake.run(execution));
  }

  /** Each plan's branch has its own answer, so it is kept in the branch's scope. */
  @Bean
  JavaDelegate trimtabReadyEpoch() {
    return execution ->
        execution.setVariableLocal("steering", joining.becomesReady(intake.run(execution)));
  }

  @Bean
  JavaDelegate trimtabSteerEpoch(JobLocks locks) {
    return locks.holding(
        execution -> {
          Run run = intake.run(execution);
          if (!independent.steer(run, speed(run))) {
            execution.setVariable("steering", false);
          }
        });
  }

  @Bean
  NextLook trimtabNextLook() {
    return new NextLook(
        execution -> {
          Run run = intake.run(execution);
          return independent.waitAfterLook(run, speed(run));
        });
  }

  @Bean
  JavaDelegate trimtabEndEpoch() {
    return execution -> joining.end(intake.run(execution));
  }

  private int speed(Run run) {
    return Optional.ofNullable(settings.clusters().get(run.cluster()))
        .filter(cluster -> cluster.type() == ClusterSettings.Type.SIMULATED)
        .map(cluster -> Math.max(1, cluster.simulatedSpeed()))
        .orElse(1);
  }
}
