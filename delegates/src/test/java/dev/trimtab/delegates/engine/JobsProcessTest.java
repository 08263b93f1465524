package dev.trimtab.delegates.engine;

import static java.util.Objects.requireNonNull;

import dev.trimtab.connectors.batch.Submission;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.batch.BatchScenario;
import dev.trimtab.connectors.simulation.batch.SimulatedBatch;
import dev.trimtab.connectors.simulation.batch.UserJob;
import dev.trimtab.connectors.store.StandingApproval;
import dev.trimtab.connectors.store.StoredJob;
import dev.trimtab.delegates.engine.runs.JobDispatchers;
import dev.trimtab.delegates.kinds.jobs.ClusterDispatcher;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.jobs.JobView;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;

/** Two simulated nodes of 8 processors, whose dispatcher looks only when a test says so. */
abstract class JobsProcessTest extends ProcessTest {
  static final String CLUSTER = "batch";

  @Autowired JobDispatchers dispatchers;

  SimulatedCluster cluster;
  SimulatedBatch batch;
  List<String> nodes;

  @BeforeEach
  void emptyCluster() {
    cluster = requireNonNull(clusters.simulated().get(CLUSTER));
    cluster.faults().failNextCalls(0);
    batch = cluster.batch();
    batch.play(BatchScenario.EMPTY.withNodes(2));
    nodes = batch.survey().nodes().stream().map(one -> one.node().name()).toList();
  }

  /** Starts a job as {@code pipeline}. {@code more} holds names and values in turn. */
  ProcessInstance job(String type, int size, String... more) {
    return start(Dispatching.NAME, variables(type, size, more));
  }

  /** It takes a whole node, for 30 seconds for each unit of its size. */
  ProcessInstance report(int size, String... more) {
    Map<String, String> variables = variables("report", size, more);
    variables.put("parameters", "month=2027-01");
    return start(Dispatching.NAME, variables);
  }

  static Map<String, String> variables(String type, int size, String... more) {
    Map<String, String> variables =
        new HashMap<>(Map.of("cluster", CLUSTER, "type", type, "size", String.valueOf(size)));
    for (int i = 0; i < more.length; i += 2) {
      variables.put(more[i], more[i + 1]);
    }
    return variables;
  }

  StandingApproval grant(String type) {
    return grant(type, 100);
  }

  StandingApproval grant(String type, int maxPerHour) {
    ProcessInstance request =
        start(
            StandingRequest.PROCESS,
            Map.of(
                "kind",
                Dispatching.NAME,
                "cluster",
                CLUSTER,
                "template",
                type,
                "maxPerHour",
                maxPerHour));
    decide(request, "approver", "approve");
    return store.standingApprovals().find(request.getId()).orElseThrow();
  }

  ClusterDispatcher dispatcher() {
    return requireNonNull(dispatchers.byCluster().get(CLUSTER));
  }

  /** One look of the dispatcher, and every step that follows from it. */
  void dispatch() {
    dispatcher().look();
    runJobs();
  }

  void dispatchAfter(Duration clusterTime) {
    cluster.advance(clusterTime);
    dispatch();
  }

  StoredJob stored(ProcessInstance run) {
    return store.jobs().find(run.getId()).orElseThrow();
  }

  JobView result(ProcessInstance run) {
    return status(run).results().job().orElseThrow();
  }

  String why(ProcessInstance run) {
    return status(run).reason().orElseThrow();
  }

  /** The runs whose jobs the batch system has got, in that order. */
  List<String> submitted() {
    return batch.submissions().stream().map(Submission::key).toList();
  }

  static List<String> ids(ProcessInstance... runs) {
    return Stream.of(runs).map(ProcessInstance::getId).toList();
  }

  /** Another user takes a whole node for an hour. */
  String occupyANode() {
    return batch.submitOutside(UserJob.of(8, Duration.ofHours(1)));
  }

  void cancel(ProcessInstance run) {
    board.cancel(store.runs().find(run.getId()).orElseThrow(), new Caller("pipeline", Set.of()));
  }
}
