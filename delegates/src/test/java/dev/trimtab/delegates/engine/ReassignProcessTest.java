package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.containers.Selection;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.connectors.simulation.PodFaults;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.SimulatedPods;
import dev.trimtab.connectors.store.ActionState;
import dev.trimtab.connectors.store.JournalEntry;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.delegates.kinds.placement.Reassigning;
import dev.trimtab.delegates.kinds.rightsizing.RightSizing;
import dev.trimtab.delegates.loop.Caller;
import dev.trimtab.delegates.loop.Totals;
import dev.trimtab.delegates.loop.approval.StandingRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.camunda.bpm.engine.test.assertions.bpmn.BpmnAwareTests;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReassignProcessTest extends PodsProcessTest {
  @Test
  void aSkewedClusterEndsAsPromisedWithNoServiceEverShortOfAReplica() {
    SimulatedPods pods = pods("balanced");
    Survey before = pods.survey();
    ProcessInstance run = scheduled(Reassigning.NAME, Map.of("cluster", "balanced"));
    List<Figure> promised = overview(run).figures();
    assertThat(plan(run).summary()).startsWith("Move " + actions(run).size() + " pods");
    assertThat(actions(run)).allMatch(entry -> entry.action().why().contains("The move "));
    assertThat(skipped(run).get("shop/search")).contains("only a drain moves it");
    assertThat(skipped(run).get("platform/node-agent")).contains("DaemonSet");
    assertThat(pods.writeCounts()).isEmpty();

    approve(run);
    finish(
        run,
        () -> {
          assertNoHostOverfull(pods.survey().cluster());
          for (Workload workload : before.containersByWorkload().keySet()) {
            Replicas now = pods.find(workload).orElseThrow();
            assertThat(now.ready()).isGreaterThanOrEqualTo(now.wanted());
            assertThat(now.pods()).hasSizeLessThanOrEqualTo(now.wanted() + 1);
          }
        });

    BpmnAwareTests.assertThat(run)
        .isEnded()
        .hasPassedInOrder("requested", "plan", "carry-out", "record-outcome", "ended");
    assertThat(plan(run).state()).isEqualTo(PlanState.VERIFIED);
    double was = 10_000 * Costs.of(before.cluster()).imbalance();
    Costs after = Costs.of(pods.survey().cluster());
    assertThat(10_000 * after.imbalance())
        .isLessThan(was / 5)
        .isCloseTo(promised.get(0).after(), within(1e-6));
    assertThat(after.communication()).isEqualTo(promised.get(1).after());
    Saving realised = Totals.realised(actions(run)).get(0);
    assertThat(realised.basis()).isEqualTo(Saving.Basis.MEASURED);
    assertThat(realised.amount()).isCloseTo(was - promised.get(0).after(), within(1e-6));
    // Each move creates one pod and evicts one.
    assertThat(pods.writeCounts().values().stream().mapToInt(count -> count).sum())
        .isEqualTo(2 * actions(run).size());

    pass(Duration.ofDays(1));
    ProcessInstance next = scheduled(Reassigning.NAME, Map.of("cluster", "balanced"));
    BpmnAwareTests.assertThat(next).isEnded().hasPassed("nothing-to-do");
    assertThat(status(next).reason().orElseThrow())
        .contains("Neither cost is past its threshold", "(threshold 200)");
  }

  @Test
  void aMovedWorkloadCoolsDownUnderItsPodsNewNameAndCanBeMovedBack() {
    Survey before = pods("cooling").survey();
    ProcessInstance first = carriedOut(reassign("cooling", "maxMoves", "1"));
    String workload = workloadOf(actions(first).get(0));

    ProcessInstance second = reassign("cooling");

    assertThat(skipped(second).get(workload)).startsWith("Cooling down after a change, until");
    assertThat(actions(second)).noneMatch(entry -> workloadOf(entry).equals(workload));
    assertThat(states(carriedOut(revert(first)))).isEqualTo("verified");
    assertThat(Costs.of(pods("cooling").survey().cluster())).isEqualTo(Costs.of(before.cluster()));
  }

  @Test
  void aPodThatLandsElsewhereStopsThePlanAndHoldsItsWorkload() {
    ProcessInstance run = reassign("missed");
    pods("missed").faults().afflictNextPods(PodFaults.Fate.LANDS_ELSEWHERE, 1);

    JournalEntry miss = actions(carriedOut(run)).get(0);

    assertThat(miss.state()).isEqualTo(ActionState.FAILED);
    assertThat(miss.reason().orElseThrow()).contains("not on " + miss.action().afterText());
    assertThat(actions(run))
        .filteredOn(entry -> entry.action().wave() > 1)
        .isNotEmpty()
        .allMatch(entry -> entry.reason().orElseThrow().contains("action 1 did not go as planned"));
    assertThat(pods("missed").writeCounts()).containsEntry(workloadOf(miss), 2);
    pass(Duration.ofDays(1));
    assertThat(skipped(reassign("missed")).get(workloadOf(miss))).contains("did not go as planned");
  }

  @ParameterizedTest
  @CsvSource({"false, Waiting for the new pod", "true, A disruption budget refuses"})
  void aMoveThatGetsNoFurtherIsCalledOffAndItsPodStays(boolean budget, String cause) {
    SimulatedPods pods = pods("stuck");
    List<Pod> before = pods.survey().pods();
    pods.faults().refuseEvictions(budget);
    pods.faults().afflictNextPods(PodFaults.Fate.NEVER_READY, budget ? 0 : 1);

    JournalEntry move = actions(carriedOut(reassign("stuck", "maxMoves", "1"))).get(0);

    assertThat(move.state()).isEqualTo(ActionState.FAILED);
    assertThat(move.reason().orElseThrow()).contains("no progress for 1h", cause, "called off");
    assertThat(pods.survey().pods()).isEqualTo(before);
  }

  @Test
  void aRunThatIsCancelledInMidMoveLeavesNoExtraReplica() {
    SimulatedPods pods = pods("cancelled");
    List<Pod> before = pods.survey().pods();
    ProcessInstance run = reassign("cancelled", "maxMoves", "1");
    approve(run);
    assertThat(pods.survey().pods()).hasSize(before.size() + 1);

    board.cancel(store.runs().find(run.getId()).orElseThrow(), Caller.SCHEDULER);

    assertThat(pods.survey().pods()).isEqualTo(before);
    assertThat(states(run)).isEqualTo("skipped");
    assertThat(actions(run).get(0).reason().orElseThrow()).endsWith("It was called off.");
  }

  @Test
  void aStandingApprovalCoversRebalancingButNoDrain() {
    decide(
        start(StandingRequest.PROCESS, Map.of("cluster", "standing", "kind", Reassigning.NAME)),
        "approver",
        "approve");

    assertThat(plan(reassign("standing", "drain", "node-1")).state()).isEqualTo(PlanState.PROPOSED);
    assertThat(plan(reassign("standing", "maxMoves", "1")).standingId()).isPresent();
  }

  @Test
  void aPodThatCrashesOnItsNewHostGoesBack() {
    SimulatedPods pods = pods("crashing");
    Costs before = Costs.of(pods.survey().cluster());
    pods.faults().afflictNextPods(PodFaults.Fate.CRASHES_LATER, 1);

    ProcessInstance run = carriedOut(reassign("crashing", "maxMoves", "1"));

    assertThat(plan(run).state()).isEqualTo(PlanState.ROLLED_BACK);
    assertThat(actions(run).get(0).reason().orElseThrow()).contains("has restarted 5 times");
    assertThat(Costs.of(pods.survey().cluster())).isEqualTo(before);
  }

  @Test
  void aMoveThatNoLongerFitsIsSkippedWithTheAmounts() {
    ProcessInstance run = reassign("grown", "maxMoves", "1");
    SimulatedCluster cluster = clusters.simulated().get("grown");
    String workload = workloadOf(actions(run).get(0));
    cluster.list(Selection.EVERYTHING).stream()
        .filter(container -> container.name().startsWith(workload + "/"))
        .forEach(one -> cluster.editOutside(one.name(), Size.of(new Resources(16_000, 1))));

    JournalEntry move = actions(carriedOut(run)).get(0);

    assertThat(move.state()).isEqualTo(ActionState.SKIPPED);
    assertThat(move.reason().orElseThrow()).contains("capacity", move.action().afterText(), "16");
    assertThat(cluster.pods().writeCounts()).isEmpty();
  }

  @Test
  void rightSizingAndMovingLeaveAloneAWorkloadThatTheOtherIsChanging() {
    ProcessInstance moves = reassign("shared", "maxMoves", "1");
    String workload = workloadOf(actions(moves).get(0));
    Map<String, String> sizes =
        Map.of(
            "cluster", "shared",
            "model", "last",
            "selector", "app=" + workload.substring(workload.indexOf('/') + 1));
    ProcessInstance resize = start(RightSizing.NAME, sizes);
    approve(moves);
    approve(resize);
    assertThat(actions(resize).get(0).reason())
        .contains("Plan " + plan(moves).id() + " is changing it.");
    finish(moves, () -> {});

    ProcessInstance back = revert(moves);
    ProcessInstance again = start(RightSizing.NAME, sizes);
    approve(again);
    approve(back);
    assertThat(actions(back).get(0).reason())
        .contains("Plan " + plan(again).id() + " is changing it.");
  }

  @Test
  void ownersGetTheirOwnMovesInAPlanOfTheirOwn() {
    ProcessInstance run = reassign("teams");

    assertThat(store.plans().ofRun(run.getId()))
        .hasSize(2)
        .allSatisfy(
            plan ->
                assertThat(store.journal().of(plan.id()))
                    .allMatch(
                        entry ->
                            entry.target().startsWith("shop/")
                                == plan.approverGroup().equals(Optional.of("shop-owners"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          maxMoves  | 0       | must be a whole number from 1
          maxMoves  | many    | must be a whole number from 1
          drain     | a, b    | must be the name of one node
          method    | best    | must be one of [default, ca-wfd
          method    | binpack | goes only with 'drain'
          namespace | shop    | is not known here
          """)
  void aBadVariableIsRefused(String name, String value, String message) {
    assertRefused(400, message, () -> reassign("surveyed", name, value));
  }

  private static void assertNoHostOverfull(Cluster cluster) {
    long[][] used = Costs.used(cluster, cluster.containers().host());
    for (int host = 0; host < used.length; host++) {
      for (int r = 0; r < used[host].length; r++) {
        assertThat(used[host][r]).isLessThanOrEqualTo(cluster.hosts().capacity()[host][r]);
      }
    }
  }

  private static String workloadOf(JournalEntry move) {
    return move.action().disrupts().orElseThrow();
  }

  private ProcessInstance reassign(String cluster) {
    return start(Reassigning.NAME, Map.of("cluster", cluster));
  }

  private ProcessInstance reassign(String cluster, String name, String value) {
    return start(Reassigning.NAME, Map.of("cluster", cluster, name, value));
  }
}
