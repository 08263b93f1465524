package dev.trimtab.connectors.kubernetes.steering;

import static dev.trimtab.connectors.kubernetes.Manifest.json;
import static dev.trimtab.connectors.kubernetes.RealKubernetes.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.Fields;
import dev.trimtab.connectors.kubernetes.Manifest;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.Replicas.Replica;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Workload;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class RealMoveTest extends RealSteering {
  private static final ApiResource BUDGETS = ApiResource.of("policy", "v1", "poddisruptionbudgets");
  private static final String COST = "controller.kubernetes.io/pod-deletion-cost";

  @Test
  void theReplacementIsAnOrdinaryReplicaAndTheDeploymentIsNotWritten() {
    Workload web = running(offNode2(web(3)), "node-0", "node-0", "node-0");
    JsonNode generation = all(ApiResource.DEPLOYMENTS).get(0).at("/metadata/generation");
    Move move = move(web, "node-0", "node-1");

    assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());

    assertThat(hosts()).containsExactly("node-0", "node-0", "node-1");
    assertThat(pods.find(web).orElseThrow().pods())
        .hasSize(3)
        .allMatch(pod -> pod.name().matches("web-[bcdfghjklmnpqrstvwxz2456789]{10}-\\w{5}"))
        .noneMatch(pod -> move.uid().equals(Optional.of(pod.uid())));
    assertThat(all(ApiResource.DEPLOYMENTS).get(0).at("/metadata/generation"))
        .isEqualTo(generation);
  }

  @Test
  void aMovedPodsSpecSaysNothingOfTheMoveButItsNode() {
    Move move = move(running(web(1), "node-0"), "node-0", "node-1");

    assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());

    assertThat(podOn("node-1").path("spec").fieldNames())
        .toIterable()
        .contains("nodeName")
        .doesNotContain("affinity", "nodeSelector", "schedulingGates");
  }

  @Test
  void theSchedulerRefusesAMoveThatBreaksASpread() {
    Workload web = running(spreadOverZones(web(2)), "node-0", "node-1");
    List<String> before = uids();
    Move move = move(web, "node-0", "node-1");

    assertThat(outcome(() -> pods.advance(move)))
        .isEqualTo(new Stage.Refused("The new pod was put on node-2, not on node-1."));
    await("the stand-in to go", () -> uids().equals(before));
  }

  @Test
  void aStandInLeftAtItsGateIsMadeAgain() {
    Move move = move(running(web(1), "node-0"), "node-0", "node-1");
    pods.advance(move);
    backAtItsGate(podOn("node-1"));

    assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());
    assertThat(hosts()).containsExactly("node-1");
  }

  @Test
  void withoutTrimtabAStandInLeftAtItsGateGoesByItself() {
    doomed.advance(move(running(web(1), "node-0"), "node-0", "node-1"));
    backAtItsGate(podOn("node-1"));

    await("the fuse", () -> hosts().equals(List.of("node-0")));
  }

  @Test
  void aBudgetKeepsTheOldPodUntilItAllowsAnEviction() {
    Move move = move(running(web(2), "node-0", "node-1"), "node-0", "node-2");
    budget("web", 3);

    until(() -> pods.advance(move), stage -> stage.toString().contains("disruption budget"));
    assertThat(hosts()).containsExactly("node-0", "node-1", "node-2");

    patch(BUDGETS, "web", "{spec: {minAvailable: 2}}");
    assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());
    assertThat(hosts()).containsExactly("node-1", "node-2");
  }

  @Test
  void theSchedulersRefusalLeavesTheWorkloadAsItWas() {
    Move move = move(running(withNoSecondPlace(), "node-0"), "node-0", "node-2");

    assertThat(outcome(() -> pods.advance(move)).toString())
        .contains("Refused", "keeps it off node-2", "0/3 nodes")
        .doesNotContain("preemption");
    assertThat(hosts()).containsExactly("node-0");
  }

  @Test
  void nothingIsSentToAHostThatHasFilledSoNothingIsPreempted() {
    Size large = new Size(new Resources(9000, 0), Resources.NONE);
    Workload web =
        running(Manifest.deployment("web").replicas(2).container("app", large), "node-0", "node-1");

    assertThat(pods.advance(move(web, "node-0", "node-1")).toString())
        .contains("Refused", "node-1 has filled", "9000m is needed");
    assertThat(hosts()).containsExactly("node-0", "node-1");
    pods.remove(web, "mark");
    await("the room to be free again", () -> hosts().isEmpty());
  }

  @Test
  void withoutTrimtabAStandInThatFindsNoPlaceGoesByItself() {
    Move move = move(running(withNoSecondPlace(), "node-0"), "node-0", "node-2");

    doomed.advance(move);

    assertThat(hosts()).containsExactly("", "node-0");
    await("the fuse", () -> hosts().size() == 1);
    pods.abandon(move);
    assertThat(pods.look(move)).isEqualTo(new Stage.Untouched());
  }

  @Test
  void aMoveWhoseStandInHasExpiredGoesOnWithAnother() {
    Move move = move(running(web(1), "node-0"), "node-0", "node-1");
    doomed.advance(move);
    await("the fuse", () -> all(ApiResource.PODS).size() == 1);

    assertThat(pods.look(move)).isInstanceOf(Stage.Due.class);
    assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());
    assertThat(hosts()).containsExactly("node-1");
  }

  @Test
  void aStandInThatHasToWaitStaysWhileTrimtabComesBackAndGoesOnceItDoesNot() {
    Workload web = running(web(1).with("/spec", "{minReadySeconds: 300}"), "node-0");
    Move move = move(web, "node-0", "node-1");
    doomed.advance(move);
    JsonNode firstFuse = all(ApiResource.JOBS).get(0);
    List<String> both = uids();

    until(
        () -> doomed.advance(move),
        stage -> api.get(ApiResource.JOBS, namespace, Fields.name(firstFuse)).isEmpty());
    assertThat(doomed.advance(move).toString()).contains("Waiting", "is starting on node-1");
    assertThat(uids()).isEqualTo(both);

    await("the last fuse", () -> hosts().equals(List.of("node-0")));
  }

  @Test
  void aMovedPodRepelsOnlyItsOwnRevisionIfItsTemplateSaysSo() {
    Manifest apart =
        web(1)
            .with(
                "/spec/template/spec/affinity/podAntiAffinity",
                """
                {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: 'kubernetes.io/hostname',
                  labelSelector: {matchLabels: {app: 'web'}}, matchLabelKeys: ['pod-template-hash']}]}
                """);
    Move move = move(running(apart, "node-0"), "node-0", "node-1");
    assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());
    List<String> moved = uids();

    patch(
        ApiResource.DEPLOYMENTS,
        "web",
        "{spec: {template: {spec: {nodeSelector: {'kubernetes.io/hostname': 'node-1'}}}}}");

    await("a rollout onto the same node", () -> uids().stream().noneMatch(moved::contains));
  }

  @Test
  void withoutTrimtabARolloutLeavesNoStandInOfTheOldVersion() {
    Workload web = running(web(2), "node-0", "node-1");
    Move move = heldUpByAnUnreadyReplica(web);

    patch(ApiResource.DEPLOYMENTS, "web", "{spec: {template: {metadata: {labels: {v: '2'}}}}}");

    await(
        "only the new version",
        () -> all(ApiResource.PODS).stream().allMatch(pod -> Fields.labels(pod).containsKey("v")));
    assertThat(pods.advance(move)).isInstanceOf(Stage.Refused.class);
  }

  @Test
  void ifTheReplicaSetDropsAnotherPodTheMoveHasMissedAndTheOwnCostIsBack() {
    Workload web = running(web(2), "node-0", "node-1");
    Move move = heldUpByAnUnreadyReplica(web);
    String old = on(web, "node-0").name();
    String hash = Fields.labels(all(ApiResource.REPLICA_SETS).get(0)).get(StandIns.HASH);

    // The two writes of a handover, as if the other replica had failed just before them.
    patch(
        ApiResource.PODS,
        old,
        "{metadata: {annotations: {'%s': '-2147483648', 'steering.trimtab.dev/own-deletion-cost': '7'}}}"
            .formatted(COST));
    String standIn = Fields.name(podOn("node-2"));
    patch(ApiResource.PODS, standIn, "{metadata: {labels: {'pod-template-hash': '" + hash + "'}}}");

    assertThat(outcome(() -> pods.advance(move))).isInstanceOf(Stage.Missed.class);
    assertThat(pods.look(move)).isInstanceOf(Stage.Missed.class);
    assertThat(hosts()).containsExactly("node-0", "node-2");
    assertThat(Fields.annotations(api.get(ApiResource.PODS, namespace, old).orElseThrow()))
        .containsEntry(COST, "7")
        .doesNotContainKey("steering.trimtab.dev/own-deletion-cost");
  }

  @Test
  void aStatefulSetsPodIsEvictedOnlyOffACordonedHostAndWithinItsBudget() {
    Workload db = running(db(2));
    Replica pod = pods.find(db).orElseThrow().pods().get(0);
    String from = pod.host().orElseThrow();
    String to = from.equals("node-0") ? "node-1" : "node-0";
    Move move = new Move("key", db, Optional.of(pod.uid()), from, to, false);
    budget("db", 2);
    assertThat(pods.advance(move).toString()).contains("Refused", "no cordon");

    pods.setCordoned(from, true);
    try {
      assertThat(pods.advance(move)).isInstanceOf(Stage.Due.class);
      assertThat(pods.look(move)).isInstanceOf(Stage.Due.class);
      patch(BUDGETS, "db", "{spec: {minAvailable: 1}}");

      assertThat(outcome(() -> pods.advance(move))).isEqualTo(new Stage.Done());
      assertThat(hosts()).hasSize(2).doesNotContain(from);
    } finally {
      pods.setCordoned(from, false);
    }
  }

  private static Manifest withNoSecondPlace() {
    return web(1)
        .with(
            "/spec/template/spec",
            """
            {nodeSelector: {'kubernetes.io/hostname': 'node-0'},
             affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
               {topologyKey: 'kubernetes.io/hostname', labelSelector: {matchLabels: {app: 'web'}}}]}}}
            """);
  }

  private Move heldUpByAnUnreadyReplica(Workload web) {
    patch(
        ApiResource.POD_STATUS,
        on(web, "node-1").name(),
        "{status: {conditions: [{type: 'Ready', status: 'False'}]}}");
    Move move = move(web, "node-0", "node-2");
    until(() -> pods.advance(move), stage -> stage.toString().contains("Another replica"));
    return move;
  }

  private Move move(Workload workload, String from, String to) {
    return new Move("key", workload, Optional.of(on(workload, from).uid()), from, to, true);
  }

  private Replica on(Workload workload, String host) {
    return pods.find(workload).orElseThrow().on(host).get(0);
  }

  private void budget(String app, int minAvailable) {
    api.create(
        BUDGETS,
        namespace,
        json(
            "{metadata: {name: '%s'}, spec: {minAvailable: %d, selector: {matchLabels: {app:"
                + " '%s'}}}}",
            app, minAvailable, app));
    await("the budget", () -> all(BUDGETS).get(0).at("/status/observedGeneration").asInt() > 0);
  }
}
