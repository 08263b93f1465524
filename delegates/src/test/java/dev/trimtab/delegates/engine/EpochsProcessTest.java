package dev.trimtab.delegates.engine;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.batch.BatchJob;
import dev.trimtab.connectors.batch.BatchNode;
import dev.trimtab.connectors.energy.BatteryControl;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.BatchScenario;
import dev.trimtab.connectors.simulation.batch.SimulatedBatch;
import dev.trimtab.connectors.simulation.batch.UserJob;
import dev.trimtab.connectors.store.LedgerEntry;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.engine.runs.JobDispatchers;
import dev.trimtab.delegates.kinds.green.Greening;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;

/**
 * For plan-green-epoch. Each test begins at eight in the evening with an empty battery, so a job
 * that may wait is better off in the next day's sun. The epoch ends at eight in the morning.
 */
abstract class EpochsProcessTest extends ProcessTest {
  static final String CLUSTER = "green";
  static final Caller OPERATOR = new Caller("operator", Set.of("operators"));

  /** Its owner holds it back for ten minutes, or it would start before any plan saw it. */
  static final UserJob PATIENT = UserJob.of(8, ofHours(1)).optedIn().notFor(ofMinutes(10));

  SimulatedCluster cluster;
  SimulatedBatch batch;
  Instant evening;

  @Autowired JobDispatchers dispatchers;

  String clusterName() {
    return CLUSTER;
  }

  @BeforeEach
  void beginInTheEvening() {
    Stream.of("epoch", "helm", "sleeper", "deferral", "seen_job", "battery_level")
        .forEach(table -> jdbc.update("delete from trimtab_" + table));
    cluster = clusters.simulated().get(clusterName());
    batch = cluster.batch();
    batch.play(BatchScenario.EMPTY);
    evening = cluster.now().plus(ofHours(4)).truncatedTo(ChronoUnit.DAYS).plus(ofHours(20));
    cluster.advance(Duration.between(cluster.now(), evening));
    batch.play(BatchScenario.EMPTY);
  }

  ProcessInstance propose() {
    return start(Greening.NAME, Map.of("cluster", clusterName()));
  }

  StandingApproval grant(String kind, String... more) {
    Map<String, String> variables = new HashMap<>(Map.of("kind", kind, "cluster", clusterName()));
    for (int i = 0; i < more.length; i += 2) {
      variables.put(more[i], more[i + 1]);
    }
    ProcessInstance request = start(StandingRequest.PROCESS, variables);
    decide(request, "approver", "approve");
    return store.standingApprovals().find(request.getId()).orElseThrow();
  }

  ProcessInstance inForce() {
    ProcessInstance run = propose();
    approve(run);
    return run;
  }

  ProcessInstance train(Map<String, String> more) {
    Map<String, String> variables =
        new HashMap<>(Map.of("cluster", clusterName(), "type", "train", "size", "3"));
    variables.putAll(more);
    return start(Dispatching.NAME, variables);
  }

  void dispatch() {
    dispatchers.byCluster().get(clusterName()).look();
    runJobs();
  }

  StoredJob stored(ProcessInstance run) {
    return store.jobs().find(run.getId()).orElseThrow();
  }

  /** Moves the cluster's clock on, and lets every epoch look. */
  void later(Duration time) {
    cluster.advance(time);
    engine
        .getManagementService()
        .createJobQuery()
        .activityId("slot-wait")
        .list()
        .forEach(timer -> engine.getManagementService().executeJob(timer.getId()));
    look();
  }

  void letTheEpochEnd(ProcessInstance run) {
    for (int hour = 0; hour < 48 && status(run).endedAt().isEmpty(); hour++) {
      later(ofHours(1));
    }
  }

  BatchJob job(String id) {
    return batch.follow(List.of(id)).get(id);
  }

  /** Sunrise is at six. */
  void assertWaitsForTheSun(String id) {
    assertThat(job(id).state()).isEqualTo(BatchJob.State.PENDING);
    assertThat(job(id).earliestStart().orElseThrow()).isAfter(evening.plus(ofHours(9)));
  }

  /** The time allows for a node to wake. */
  void assertStartsAtOnce(String id) {
    cluster.advance(ofMinutes(11));
    assertThat(job(id).started()).isPresent();
  }

  List<String> asleep() {
    return batch.survey().nodes().stream()
        .filter(node -> node.state() == BatchNode.State.ASLEEP)
        .map(node -> node.node().name())
        .toList();
  }

  Optional<BatteryControl.SetPoint> setPoint() {
    return batch.green().battery().orElseThrow().read().inForce();
  }

  List<LedgerEntry> ledger(String event) {
    return store.ledger().all().filter(entry -> entry.event().equals(event)).toList();
  }

  String numbers(ProcessInstance run, String... targets) {
    return Stream.of(targets).map(one -> "" + action(run, one).number()).collect(joining(","));
  }

  String reason(ProcessInstance run) {
    return status(run).reason().orElseThrow();
  }

  void cancel(ProcessInstance run) {
    board.cancel(store.runs().find(run.getId()).orElseThrow(), OPERATOR);
  }
}
