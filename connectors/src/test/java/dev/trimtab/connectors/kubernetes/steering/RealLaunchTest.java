package dev.trimtab.connectors.kubernetes.steering;

import static dev.trimtab.connectors.kubernetes.RealKubernetes.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.KubernetesApi;
import dev.trimtab.connectors.kubernetes.Manifest;
import dev.trimtab.connectors.pods.Launch;
import dev.trimtab.connectors.pods.Stage;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("server")
class RealLaunchTest extends RealSteering {
  @Test
  void theDeploymentAdoptsItsFirstPodsAndScalesAndRollsOutLikeAnyOther() {
    Launch launch = launch(web(3), "node-2", "node-1", "node-2");
    pods.advance(launch);
    List<String> first = uids();

    assertThat(outcome(() -> pods.advance(launch))).isEqualTo(new Stage.Done());

    assertThat(hosts()).containsExactly("node-1", "node-2", "node-2");
    assertThat(uids()).isEqualTo(first);
    assertThat(all(ApiResource.REPLICA_SETS)).hasSize(1);
    assertThat(all(ApiResource.DEPLOYMENTS).get(0).path("spec").toString())
        .doesNotContain("node-", "trimtab");
    patch(
        ApiResource.DEPLOYMENTS,
        "web",
        "{spec: {replicas: 4, template: {metadata: {labels: {v: '2'}}}}}");
    await("the rollout", () -> hosts().size() == 4 && uids().stream().noneMatch(first::contains));
  }

  @Test
  void deletingTheNewDeploymentTakesItsPodsAtOnce() {
    running(web(2), "node-0", "node-1");

    api.delete(ApiResource.DEPLOYMENTS, namespace, "web");

    await("its pods to go", () -> hosts().isEmpty());
    assertThat(all(ApiResource.JOBS)).isEmpty();
  }

  @Test
  void aLaunchThatWasCutShortCreatesOnlyTheMissingPods() {
    Launch launch = launch(web(2), "node-0", "node-1");
    pods.advance(launch);
    api.delete(ApiResource.PODS, all(ApiResource.PODS).get(0));

    assertThat(outcome(() -> pods.advance(launch))).isEqualTo(new Stage.Done());
    assertThat(hosts()).containsExactly("node-0", "node-1");
  }

  @Test
  void aPodLeftAtItsGateIsMadeAgain() {
    Launch launch = launch(web(2), "node-0", "node-1");
    pods.advance(launch);
    backAtItsGate(podOn("node-1"));

    assertThat(outcome(() -> pods.advance(launch))).isEqualTo(new Stage.Done());
    assertThat(hosts()).containsExactly("node-0", "node-1");
  }

  @Test
  void podsUnderASpreadLandAsPlannedHoweverThePlanListsThem() {
    String[] planned = {"node-0", "node-0", "node-1", "node-1", "node-2", "node-2", "node-2"};

    running(spreadOverZones(web(planned.length)), planned);

    assertThat(hosts()).containsExactly(planned);
  }

  @Test
  void ifTheSchedulerRefusesOnePodNothingIsCreated() {
    Launch launch = launch(offNode2(web(2)), "node-1", "node-2");

    Stage outcome = outcome(() -> pods.advance(launch));

    assertThat(outcome.toString()).contains("Refused", "not on node-2");
    assertThat(hosts()).isEmpty();
    assertThat(pods.find(launch.workload())).isEmpty();
  }

  @Test
  void whatWasBegunGoesByItselfAndWhatWasFinishedStays() {
    Launch finished = launch(web(1), "node-0");
    Launch begun = launch(Manifest.deployment("half").container("app", SMALL), "node-1");
    outcome(() -> doomed.advance(finished));
    until(() -> doomed.advance(begun), stage -> all(ApiResource.REPLICA_SETS).size() == 2);

    await("the fuses", () -> all(ApiResource.JOBS).isEmpty() && all(ApiResource.PODS).size() == 1);

    assertThat(pods.look(finished)).isEqualTo(new Stage.Done());
    assertThat(pods.look(begun)).isEqualTo(new Stage.Untouched());
  }

  @Test
  void removingALaunchUnderWayClearsItsPods() {
    Launch launch = launch(web(2), "node-0", "node-1");
    pods.advance(launch);

    pods.remove(launch.workload(), "another");
    assertThat(hosts()).hasSize(2);
    pods.remove(launch.workload(), launch.mark());
    assertThat(hosts()).isEmpty();
  }

  @Test
  void aPolicyThatJudgesOnlyPodsIsHeardBeforehand() {
    api.patch(
        ApiResource.NAMESPACES,
        "",
        namespace,
        KubernetesApi.Patch.MERGE,
        Manifest.json(
            "{metadata: {labels: {'pod-security.kubernetes.io/enforce': 'restricted'}}}"));
    Launch launch = launch(web(1), "node-0");

    assertThat(pods.refusals(launch.manifest()).get(launch.workload())).contains("PodSecurity");
    assertThat(pods.advance(launch).toString()).contains("Refused", "PodSecurity");
    assertThat(all(ApiResource.JOBS)).isEmpty();
  }
}
