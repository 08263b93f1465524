package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.connectors.simulation.PodFaults;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.kinds.placement.Reassigning;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.Test;

class DrainProcessTest extends PodsProcessTest {
  private static final Workload SESSIONS = new Workload("analytics", "StatefulSet", "sessions");
  private static final Workload SEARCH = new Workload("shop", "StatefulSet", "search");

  @Test
  void aHostIsCordonedAndEmptiedAndNothingIsRevertedOntoItWhileItIs() {
    String host = hostsOf("drained", SESSIONS).get(0);
    ProcessInstance run = drain("drained", host);
    List<String> staying =
        overview(run).shortfalls().get(0).targets().stream().map(Skip::target).toList();
    assertThat(plan(run).summary()).startsWith("Cordon " + host + " and move ");
    assertThat(skipped(run).values())
        .containsExactly(
            "It is the only replica, and would stop before its replacement starts.",
            "A DaemonSet runs it on every host.");

    carriedOut(run);

    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(podsOn("drained", host)).isEqualTo(staying);
    assertThat(status(drain("drained", host)).reason().orElseThrow()).contains("2 left alone");

    ProcessInstance back = revert(run);
    assertThat(plan(back).summary()).startsWith("Revert: Uncordon " + host);
    assertThat(skipped(back).values())
        .hasSize(actions(run).size() - 1)
        .containsOnly(host + " is cordoned, so nothing moves back onto it.");
    carriedOut(back);
    assertThat(pods("drained").host(host).orElseThrow().cordoned()).isFalse();
    assertThat(actions(revert(run))).hasSize(actions(run).size() - 1);
  }

  @Test
  void aPodThatCrashesAfterADrainBecomesAnIncidentAndIsNotPutBack() {
    pods("evacuated").faults().afflictNextPods(PodFaults.Fate.CRASHES_LATER, 1);
    ProcessInstance run =
        start(Reassigning.NAME, Map.of("cluster", "evacuated", "drain", "node-1", "maxMoves", "1"));
    assertThat(skipped(run).values()).contains("The plan has reached its limit of moves (1).");

    carriedOut(run);

    assertThat(incident(run)).contains("node-1 is cordoned, so nothing moves back onto it");
  }

  @Test
  void aPodThatCannotRunTwiceIsEvictedAndTheSchedulerPicksItsHost() {
    String host = hostsOf("stateful", SEARCH).get(2);

    ProcessInstance run = carriedOut(drain("stateful", host));

    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    assertThat(hostsOf("stateful", SEARCH)).hasSize(3).doesNotContain(host);
    assertThat(actions(run))
        .filteredOn(entry -> entry.target().startsWith("shop/search/"))
        .extracting(entry -> entry.action().afterText())
        .containsExactly("any other host");
  }

  @Test
  void noMoveIsMadeWithoutItsCordon() {
    ProcessInstance run = drain("surveyed", "node-1");

    answer(run, "approver", Map.of("decision", "approve", "excluded", "1"));
    finish(run, () -> {});

    assertThat(states(run)).matches("excluded( skipped)+");
    assertThat(pods("surveyed").writeCounts()).isEmpty();
  }

  @Test
  void aDrainIsNeverSupersededAndRebalancingIs() {
    ProcessInstance drain = drain("surveyed", "node-1");
    ProcessInstance moves = start(Reassigning.NAME, Map.of("cluster", "surveyed"));

    drain("surveyed", "node-1");
    start(Reassigning.NAME, Map.of("cluster", "surveyed"));

    assertThat(plan(drain).state()).isEqualTo(PlanState.PROPOSED);
    assertThat(plan(moves).state()).isEqualTo(PlanState.SUPERSEDED);
  }

  @Test
  void aHostThatDoesNotExistFailsTheRun() {
    RunStatus run = status(drain("surveyed", "node-99"));

    assertThat(run.state()).isEqualTo(RunStatus.State.FAILED);
    assertThat(run.reason().orElseThrow()).contains("no host 'node-99'");
  }

  private List<String> podsOn(String cluster, String host) {
    Survey survey = pods(cluster).survey();
    int index = survey.cluster().hosts().names().indexOf(host);
    return IntStream.range(0, survey.pods().size())
        .filter(pod -> survey.cluster().containers().host()[pod] == index)
        .mapToObj(survey.pods()::get)
        .map(pod -> pod.workload().path() + "/" + pod.name())
        .toList();
  }

  private ProcessInstance drain(String cluster, String host) {
    return start(Reassigning.NAME, Map.of("cluster", cluster, "drain", host));
  }
}
