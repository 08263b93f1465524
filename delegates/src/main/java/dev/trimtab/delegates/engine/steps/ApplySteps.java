package dev.trimtab.delegates.engine.steps;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.loop.Endings;
import dev.trimtab.delegates.loop.Impasse;
import dev.trimtab.delegates.loop.Loop;
import dev.trimtab.delegates.loop.execution.Applying;
import dev.trimtab.delegates.loop.execution.Failures;
import dev.trimtab.delegates.loop.execution.Rechecking;
import dev.trimtab.delegates.loop.execution.Undoing;
import dev.trimtab.delegates.loop.execution.Verifying;
import dev.trimtab.delegates.loop.execution.Vigil;
import dev.trimtab.delegates.loop.execution.WaveGate;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.camunda.bpm.engine.delegate.DelegateExecution;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The steps of {@code carry-out-plan} after the approval. */
@Configuration(proxyBeanMethods = false)
@Import({PlainIncidents.class, PromptRetries.class})
public class ApplySteps {
  private final Loops loops;
  private final Loop loop;
  private final JobLocks locks;

  ApplySteps(Loops loops, JobLocks locks) {
    this.loops = loops;
    this.loop = loops.independent();
    this.locks = locks;
  }

  /** How long the timers between two looks wait, as ISO 8601. */
  @Bean
  String trimtabPollInterval() {
    return loop.apply().poll().toString();
  }

  /** The same while a wave is only being watched. Each look adds rows to the engine's history. */
  @Bean
  String trimtabWatchInterval() {
    return loop.apply().slowPoll().toString();
  }

  /** The same while a wave only waits for people, which can take days. */
  @Bean
  String trimtabAwaitInterval() {
    return loop.apply().slowPoll().multipliedBy(5).toString();
  }

  @Bean
  JavaDelegate trimtabRecheck() {
    return step((execution, plan) -> new Rechecking(loop).recheck(plan));
  }

  @Bean
  JavaDelegate trimtabOpenWave() {
    return step((execution, plan) -> set(execution, "waveOpen", new WaveGate(loop).open(plan)));
  }

  @Bean
  JavaDelegate trimtabApply() {
    return step((execution, plan) -> new Applying(loop, plan).step());
  }

  @Bean
  JavaDelegate trimtabVerify() {
    return step(
        (execution, plan) -> set(execution, "wave", new Verifying(loop, plan).step().name()));
  }

  @Bean
  JavaDelegate trimtabUndo() {
    return step((execution, plan) -> set(execution, "undoing", new Undoing(loop, plan).step()));
  }

  /** Stands in for the steps above while one of them waits for a retry, or is an incident. */
  @Bean
  JavaDelegate trimtabKeepVigil() {
    return locks.holding(
        execution -> {
          if (hasFailedStep(execution)) {
            new Vigil(loop, Variables.plan(loop, execution)).keep();
          }
        });
  }

  /**
   * Fails, and so raises an incident, for what could not be undone. A retry acknowledges it, unless
   * there is more by then.
   */
  @Bean
  JavaDelegate trimtabReportUndo() {
    return step(
        (execution, plan) -> {
          Undoing undoing = new Undoing(loop, plan);
          raiseOnce(execution, undoing.trouble());
          undoing.acknowledge();
        });
  }

  @Bean
  JavaDelegate trimtabSettle() {
    return execution -> {
      Plan plan = Variables.plan(loops.joining(), execution);
      new Endings(loops.joining()).settle(plan);
      execution.setVariable("failed", new Failures(loops.joining(), plan).toRaise().isPresent());
    };
  }

  /** Raises an incident for what failed. The plan has ended by now, so it holds nothing up. */
  @Bean
  JavaDelegate trimtabReportFailures() {
    return step((execution, plan) -> raiseOnce(execution, new Failures(loop, plan).toRaise()));
  }

  private JavaDelegate step(BiConsumer<DelegateExecution, Plan> work) {
    return locks.holding(execution -> work.accept(execution, Variables.plan(loop, execution)));
  }

  /** Each write adds a row to the engine's history, and most polls find nothing new. */
  private static void set(DelegateExecution execution, String name, Object value) {
    if (!value.equals(execution.getVariable(name))) {
      execution.setVariable(name, value);
    }
  }

  private static boolean hasFailedStep(DelegateExecution execution) {
    return execution
            .getProcessEngineServices()
            .getManagementService()
            .createJobQuery()
            .processInstanceId(execution.getProcessInstanceId())
            .withException()
            .count()
        > 0;
  }

  private static void raiseOnce(DelegateExecution execution, Optional<String> trouble) {
    if (trouble.isPresent() && !wasReported(execution, trouble.get())) {
      throw new Impasse(trouble.get());
    }
  }

  private static boolean wasReported(DelegateExecution execution, String trouble) {
    return execution
            .getProcessEngineServices()
            .getHistoryService()
            .createHistoricIncidentQuery()
            .executionId(execution.getId())
            .activityId(execution.getCurrentActivityId())
            .incidentMessage(trouble)
            .count()
        > 0;
  }
}
