package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.dispatch.Loads;
import dev.trimtab.algorithms.jobs.RunTimes;
import dev.trimtab.connectors.simulation.batch.BatchFaults;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.jobs.Estimates;
import dev.trimtab.delegates.kinds.jobs.JobView;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DispatchProcessTest extends JobsProcessTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  @Test
  void aCoveredJobIsSubmittedInOneLookAndItsRunEndsWithItsResult() {
    StandingApproval standing = grant("tiles");
    ProcessInstance run = job("tiles", 100, "parameters", "layer=rivers");
    BpmnAwareTests.assertThat(run).isWaitingAt("await-dispatcher");

    dispatch();

    assertThat(batch.submissions().get(0).command())
        .containsExactly("render-tiles", "100", "--layer=rivers");
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(plan(run).standingId()).contains(standing.id());
    assertThat(store.runs().find(plan(run).origin().runId()).orElseThrow().succeeded()).isTrue();
    dispatch();
    assertThat(status(run).state()).isEqualTo(RunStatus.State.RUNNING);
    assertThat(why(run)).startsWith("It runs on " + nodes.get(0));

    dispatchAfter(MINUTE);

    BpmnAwareTests.assertThat(run).isEnded().hasPassed("succeeded").hasNotPassed("carry-out");
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
    JobView job = result(run);
    assertThat(job.exitCode()).contains(0);
    assertThat(job.seconds()).contains(19L);
    assertThat(job.node()).contains(nodes.get(0));
    assertThat(batch.writeCounts()).containsEntry(job.batchId().orElseThrow(), 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "two-way", "dual"})
  void urgencyDecidesTheOrderAndMeasuredLoadTheNode(String method) {
    grant("report");
    batch.setLoads(nodes.get(0), new Loads(0.7, 0.2, 0.6, 0.1));
    batch.setLoads(nodes.get(1), new Loads(0.1, 0.3, 0.2, 0.1));
    ProcessInstance ordinary = report(1, "method", method);
    ProcessInstance urgent = report(1, "urgency", "2");
    ProcessInstance mostUrgent = report(1, "urgency", "9");

    dispatch();

    assertThat(submitted()).isEqualTo(ids(mostUrgent, urgent));
    assertThat(result(mostUrgent).node()).contains(nodes.get(1));
    assertThat(result(urgent).node()).contains(nodes.get(0));
    assertThat(plan(urgent).origin().method()).isEqualTo(method);
    assertThat(status(ordinary).state()).isEqualTo(RunStatus.State.WAITING);
    assertThat(status(ordinary).waitingFor()).isEmpty();

    dispatchAfter(MINUTE);
    assertThat(submitted()).isEqualTo(ids(mostUrgent, urgent, ordinary));
  }

  @ParameterizedTest
  @CsvSource({"fcfs, 0", "easy, 0", "edf, 1"})
  void theOldestJobsMethodOrdersTheQueue(String method, int first) {
    grant("report");
    occupyANode();
    List<String> runs = ids(report(1, "method", method), report(1, "deadline", "90m"));

    dispatch();

    assertThat(submitted()).containsExactly(runs.get(first));
  }

  @Test
  void roomIsNotGivenAwayTwiceWhileAPlanIsOnItsWay() {
    grant("report");
    String other = occupyANode();
    ProcessInstance first = report(1);
    dispatcher().look();
    ProcessInstance second =
        as(
            "pipeline",
            () ->
                runtime.startProcessInstanceByKey(
                    Dispatching.NAME,
                    Map.copyOf(variables("report", 1, "parameters", "month=2027-02"))));

    dispatch();
    assertThat(submitted()).isEqualTo(ids(first));

    batch.cancelOutside(other);
    dispatch();
    assertThat(submitted()).isEqualTo(ids(first, second));
  }

  @Test
  void whatAJobTaughtIsStoredAndOnlySuccessTeaches() {
    grant("tiles");
    batch.faults().afflictNext(BatchFaults.Fate.RUNS_TWICE_AS_LONG, 1);
    job("tiles", 1000);
    dispatch();
    batch.faults().afflictNext(BatchFaults.Fate.HANGS, 1);
    job("tiles", 1000);
    dispatch();

    dispatchAfter(Duration.ofHours(2));

    Store reopened = Store.independent(Objects.requireNonNull(jdbc.getDataSource()));
    RunTimes learned = new Estimates(clusters.batchSite(CLUSTER), reopened).runTimes();
    assertThat(learned.priors().byType().get("tiles")).isCloseTo((0.191 + 0.382) / 2, within(1e-9));
  }

  @Test
  void aDeferredJobCostsNoCallAndStartsWhenItsTimeComes() {
    grant("train");
    grant("tiles");
    Instant later = cluster.now().plus(Duration.ofHours(3));
    store.dispatchers().holdArrivals(CLUSTER, Optional.of(later));
    ProcessInstance held = job("train", 1);
    ProcessInstance pressed = job("train", 1, "deadline", "5h");
    ProcessInstance undeferrable = job("tiles", 1);
    dispatch();
    dispatchAfter(MINUTE);
    assertThat(submitted()).isEqualTo(ids(undeferrable));
    assertThat(why(held)).contains("Deferred until " + later);

    cluster.faults().failNextCalls(1);
    List<Instant> hold = lastHold();
    dispatch();
    assertThat(lastHold()).isEqualTo(hold);
    assertThat(why(held)).contains("Deferred");
    cluster.faults().failNextCalls(0);

    dispatchAfter(Duration.ofHours(1));
    assertThat(submitted()).isEqualTo(ids(undeferrable, pressed));
    store.jobs().defer(held.getId(), later, 8);
    dispatchAfter(Duration.ofHours(2));
    assertThat(batch.submissions().get(2).command())
        .containsExactly("train-model", "1", "--threads=8");
  }

  @Test
  void aJobThatNoNodeCouldHoldFailsBeforeAnyoneIsAsked() {
    ProcessInstance run = job("wide", 1);

    dispatch();

    BpmnAwareTests.assertThat(run).isEnded().hasPassed("failed").hasNotPassed("carry-out");
    assertThat(why(run)).contains("could ever hold 9 processors", "The largest has 8");
  }

  @Test
  void anEndedJobIsRemovedOnceItIsOld() {
    grant("tiles");
    ProcessInstance run = job("tiles", 1);
    dispatch();
    dispatchAfter(MINUTE);
    housekeeping.sweep();
    assertThat(store.jobs().find(run.getId())).isPresent();

    jdbc.update(
        "update trimtab_job set arrived_at = ?, ended_at = ?",
        OffsetDateTime.parse("2001-01-01T00:00Z"),
        OffsetDateTime.parse("2001-01-01T01:00Z"));
    housekeeping.sweep();

    assertThat(status(run).results().job()).isEmpty();
    assertThat(status(run).state()).isEqualTo(RunStatus.State.SUCCEEDED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type       | tile                       | Use one of [report, tiles, train, wide]
          cluster    | kube                       | no cluster 'kube' that runs batch jobs
          size       | ``                         | 'size' is required
          size       | 1,5                        | must be a number
          size       | NaN                        | must be a number
          size       | 0                          | size must be above 0
          urgency    | 11                         | urgency must be from 0 to 10
          parameters | layer                      | must be like layer=roads
          parameters | layer=a,layer=b            | given twice
          parameters | {"layer": ["a"]}           | must be like layer=roads
          parameters | {"zoom": 3}                | has no parameter zoom
          parameters | layer=a b                  | The parameter layer must
          deadline   | 2030-01-31T18:00           | a time with its zone
          deadline   | 2001-01-31T18:00:00Z       | within the next year
          method     | sjf                        | must be one of [default
          command    | ls                         | 'command' is not known here
          """)
  void aBadVariableIsRefusedWithItsCause(String name, String value, String cause) {
    assertRefused(400, cause, () -> job("tiles", 100, name, value));
    assertThat(store.jobs().open(CLUSTER)).isEmpty();
  }

  @Test
  void numbersAndJsonAreTakenAsPipelinesSendThem() {
    ProcessInstance run =
        start(
            Dispatching.NAME,
            Map.of(
                "cluster",
                CLUSTER,
                "type",
                "tiles",
                "size",
                2.5,
                "urgency",
                1L,
                "parameters",
                "{\"layer\": 1.10}"));

    assertThat(result(run).size()).isEqualTo(2.5);
    assertThat(result(run).parameters()).isEqualTo(Map.of("layer", "1.10"));
  }

  private List<Instant> lastHold() {
    return jdbc.queryForList(
        "select busy_until from trimtab_dispatcher order by cluster", Instant.class);
  }
}
