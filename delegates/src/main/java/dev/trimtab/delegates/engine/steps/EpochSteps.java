package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Run;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.settings.ClusterSettings;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.green.EpochRuns;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The steps of {@code plan-green-epoch} around its plans. */
@Configuration(proxyBeanMethods = false)
public class EpochSteps {
  private static final Duration SHORTEST_WAIT = Duration.ofMillis(100);

  /** What the timer between two looks waits for. */
  public record NextLook(EpochRuns epochs, RunIntake intake, TrimtabSettings settings) {
    /** Wall time, as ISO 8601: until the cluster's next slot, or the next look for newcomers. */
    public String in(DelegateExecution execution) {
      Run run = intake.run(execution);
      int speed =
          Optional.ofNullable(settings.clusters().get(run.cluster()))
              .filter(cluster -> cluster.type() == ClusterSettings.Type.SIMULATED)
              .map(cluster -> Math.max(1, cluster.simulatedSpeed()))
              .orElse(1);
      Duration slot = epochs.untilNextSlot(run).dividedBy(speed);
      Duration wait = Collections.min(List.of(slot, settings.apply().slowPoll()));
      return Collections.max(List.of(wait, SHORTEST_WAIT))
          .truncatedTo(ChronoUnit.MILLIS)
          .toString();
    }
  }

  private final EpochRuns joining;
  private final EpochRuns independent;
  private final RunIntake intake;

  EpochSteps(Loops loops, EpochRuns independent, RunIntake intake) {
    this.joining = new EpochRuns(loops.joining(), independent.kind());
    this.independent = independent;
    this.intake = intake;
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
          if (!independent.steer(intake.run(execution))) {
            execution.setVariable("steering", false);
          }
        });
  }

  @Bean
  NextLook trimtabNextLook(TrimtabSettings settings) {
    return new NextLook(independent, intake, settings);
  }

  @Bean
  JavaDelegate trimtabEndEpoch() {
    return execution -> joining.end(intake.run(execution));
  }
}
