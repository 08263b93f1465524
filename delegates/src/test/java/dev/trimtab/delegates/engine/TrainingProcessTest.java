package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.forecast.Backtest;
import dev.trimtab.algorithms.forecast.Weights;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.StoredModel;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.rightsizing.RightSizing;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import dev.trimtab.delegates.models.Training;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;

/** A model's life on the server, and follow mode on top of it. */
class TrainingProcessTest extends ProcessTest {
  private static final String CLUSTER = "unchanged";
  private static final Map<String, String> TRAIN = Map.of("cluster", CLUSTER, "model", "boosting");

  @Test
  void planningNeverWaitsForAModelAndSaysWhichItUsed() {
    Map<String, String> variables = Map.of("cluster", CLUSTER, "model", "boosting");
    assertThat(plan(start(RightSizing.NAME, variables)).origin().forecast())
        .contains("smoothing until boosting is trained");

    housekeeping.trainModels();
    housekeeping.trainModels();
    ProcessInstance training =
        runtime.createProcessInstanceQuery().processDefinitionKey(Training.PROCESS).singleResult();
    runJobs();

    BpmnAwareTests.assertThat(training).isEnded().hasPassedInOrder("check", "train", "replaced");
    assertThat(Json.read(stored().backtest().orElseThrow(), Backtest.class).forecasts())
        .isPositive();
    assertThat(plan(start(RightSizing.NAME, variables)).origin().forecast())
        .contains("boosting (version 1)");
  }

  @Test
  void aModelThatIsNoBetterDoesNotReplaceTheOneInUse() {
    start(Training.PROCESS, TRAIN);

    ProcessInstance again = start(Training.PROCESS, TRAIN);

    BpmnAwareTests.assertThat(again).isEnded().hasPassed("train", "kept");
    assertThat(status(again).reason().orElseThrow()).startsWith("boosting (version 1) stays");
    assertThat(stored().version()).isOne();
  }

  @Test
  void aModelIsCheckedWhenDueAndTrainedAnewOnlyIfItHasDrifted() {
    start(Training.PROCESS, TRAIN);
    housekeeping.trainModels();
    assertThat(store.runs().open()).isEmpty();
    pass(Duration.ofHours(6));
    BpmnAwareTests.assertThat(check()).hasPassed("still-good").hasNotPassed("train");

    // One that expects no change, on record with an error that it no longer has.
    store
        .models()
        .replace(
            stored(),
            Json.write(Weights.NONE),
            Json.write(new Backtest(0.5, 1, 0.95, 100)),
            Instant.EPOCH);
    pass(Duration.ofHours(6));

    BpmnAwareTests.assertThat(check()).hasPassed("train", "replaced");
    assertThat(stored().version()).isEqualTo(3);
  }

  @Test
  void onlyAModelThatLearnsCanBeTrained() {
    assertRefused(
        400,
        "must be one of",
        () -> start(Training.PROCESS, Map.of("cluster", CLUSTER, "model", "last")));
  }

  @Test
  void followModeMovesRequestsEveryFiveMinutesWithNobodyAsked() {
    String cluster = "following";
    ProcessInstance request =
        start(
            StandingRequest.PROCESS,
            Map.of("kind", RightSizing.NAME, "cluster", cluster, "namespace", "pipeline"));
    decide(request, "approver", "approve");

    for (int cycle = 0; cycle < 72; cycle++) {
      ProcessInstance run =
          runtime.startProcessInstanceByKey(
              RightSizing.NAME,
              Map.of(
                  "cluster",
                  cluster,
                  "namespace",
                  "pipeline",
                  "mode",
                  "follow",
                  "model",
                  "smoothing"));
      runJobs();
      assertThat(status(run).state()).isIn(RunStatus.State.RUNNING, RunStatus.State.SUCCEEDED);
      pass(Duration.ofMinutes(5));
      passWallTime(Duration.ofMinutes(5));
    }
    letItFinish();

    assertThat(jdbc.queryForList("select distinct state from trimtab_plan", String.class))
        .containsExactly("VERIFIED");
    assertThat(
            jdbc.queryForObject("select count(*) from trimtab_plan where one_wave", Integer.class))
        .isGreaterThan(1);
    assertThat(store.runs().open()).isEmpty();
  }

  private ProcessInstance check() {
    housekeeping.trainModels();
    ProcessInstance run =
        runtime.createProcessInstanceQuery().processDefinitionKey(Training.PROCESS).singleResult();
    runJobs();
    return run;
  }

  private StoredModel stored() {
    return store.models().find(CLUSTER, "boosting").orElseThrow();
  }
}
