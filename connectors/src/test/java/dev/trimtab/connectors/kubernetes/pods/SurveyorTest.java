package dev.trimtab.connectors.kubernetes.pods;

import static dev.trimtab.connectors.kubernetes.pods.World.destinations;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.RecordedServer;
import dev.trimtab.connectors.kubernetes.RecordedServer.Reply;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Replicas;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurveyorTest {
  private static final Workload WEB = new Workload("shop", "Deployment", "web");

  private final World world = World.ofZones("a", "a", "b").run("web", "{}", 0, 2);

  @Test
  void itReadsEachKindOnceAndNeverGuessesAtOneThatIsForbidden(@TempDir Path folder) {
    try (RecordedServer server = new RecordedServer(folder)) {
      world.objects.forEach(server::hold);
      Surveyor surveyor = new Surveyor(server.api());

      Survey survey = surveyor.survey();

      assertThat(server.requests()).hasSameSizeAs(Snapshot.LISTED);
      assertThat(survey.pods().get(1))
          .isEqualTo(new Pod(WEB, "web-1", "uid-web-1", true, Optional.empty()));
      assertThat(survey.cluster().containers().host()).containsExactly(0, 2);
      assertThat(survey.cluster().hosts().capacity()[0]).containsExactly(4000, 8L << 30, 110);

      server.queue("/apis/policy/v1/poddisruptionbudgets", Reply.status(403, ""));
      assertThatThrownBy(surveyor::survey).hasMessageContaining("list on poddisruptionbudgets");
    }
  }

  @Test
  void itFindsAWorkloadsOwnLivingPods(@TempDir Path folder) {
    world.run("other", "{}", 1);
    world.patch(
        ApiResource.PODS, "web-0", "{metadata: {deletionTimestamp: '2027-01-01T00:00:00Z'}}");
    world.patch(
        ApiResource.PODS,
        "web-1",
        "{status: {containerStatuses: [{name: 'app', restartCount: 3}]}}");
    world.patch(
        ApiResource.DEPLOYMENTS,
        "web",
        "{metadata: {generation: 2, labels: {'%s': 'p1'}}}".formatted(Surveyor.LAUNCH));
    try (RecordedServer server = new RecordedServer(folder)) {
      world.objects.forEach(server::hold);
      server.queue(
          "/apis/apps/v1/namespaces/shop/deployments/web",
          Reply.ok(world.get(ApiResource.DEPLOYMENTS, "web")),
          Reply.status(404, ""));
      Surveyor surveyor = new Surveyor(server.api());

      var replica = new Replicas.Replica("web-1", "uid-web-1", Optional.of("n2"), true, 3);
      assertThat(surveyor.find(WEB))
          .contains(new Replicas(2, List.of(replica), Optional.of("p1"), true));
      assertThat(surveyor.find(WEB)).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"500m, Deferred, 1000", "2, Deferred, 2000", "500m, Infeasible, 500"})
  void aResizeHoldsTheLargerSizeUnlessItCannotBe(String runsWith, String reason, long counted) {
    world.patch(
        ApiResource.PODS,
        "web-0",
        """
        {status: {containerStatuses: [{name: 'app', resources: {requests: {cpu: '%s'}}}],
                  conditions: [{type: 'PodResizePending', status: 'True', reason: '%s'}]}}\
        """
            .formatted(runsWith, reason));

    assertThat(world.survey().cluster().containers().demand()[0]).containsExactly(counted, 0, 1);
  }

  @Test
  void onlyPodsThatHoldOrAwaitRoomOnANodeCount() {
    world.run("x", "{}", 0, 0, 0, 9);
    world.patch(ApiResource.PODS, "x-0", "{status: {phase: 'Succeeded'}}");
    world.patch(ApiResource.PODS, "x-1", "{spec: {nodeName: ''}}");
    world.patch(
        ApiResource.PODS,
        "x-2",
        "{spec: {nodeName: ''}, status: {nominatedNodeName: 'n1', conditions: []}}");

    Containers pods = world.survey().cluster().containers();

    assertThat(pods.names()).containsExactly("shop/web-0", "shop/web-1", "shop/x-2");
    assertThat(pods.host()).containsExactly(0, 2, 1);
    assertThat(pods.pinned().stream()).containsExactly(2);
  }

  @Test
  void labelsNameApplications() {
    world.run("db", "{}", 1).run("log", "{}", 1);
    for (String pod : List.of("web-0", "web-1", "db-0")) {
      world.patch(
          ApiResource.PODS, pod, "{metadata: {labels: {'app.kubernetes.io/part-of': 'store'}}}");
    }

    Services services = world.survey().cluster().services();

    assertThat(services.names()).containsExactly("shop/db", "shop/log", "shop/web");
    assertThat(services.appNames()).containsExactly("shop/store", "shop/log");
    assertThat(services.app()).containsExactly(0, 1, 0);
  }

  @Test
  void aManifestAddsPodsAsFarAsTheQuotaGoes() {
    world.add(
        ApiResource.QUOTAS,
        """
        {metadata: {namespace: 'shop', name: 'small'}, spec: {hard: {pods: '4'}},
         status: {used: {pods: '2'}}}\
        """);

    Survey survey =
        world.survey(
            manifest(workload("Deployment", "web", ""), workload("Deployment", "api", "")));

    assertThat(survey.cluster().containers().host()).containsExactly(0, 2, -1, -1, -1);
    assertThat(survey.pods().subList(2, 5))
        .extracting(pod -> pod.whyPinned().orElse(pod.name()))
        .containsExactly(
            "api-new-1",
            "api-new-2",
            "It would be refused: the quota small has no room left in pods.");
  }

  @Test
  void aNewStatefulSetFindsItsOldVolumesAndItsClass() {
    Manifest manifest =
        manifest(
            workload("StatefulSet", "db", "volumeClaimTemplates: [{metadata: {name: data}}],"));
    world.add(
        Snapshot.VOLUMES,
        "{metadata: {name: 'pv', labels: {'topology.kubernetes.io/zone': 'b__c'}}}");
    world.add(
        Snapshot.CLAIMS,
        "{metadata: {namespace: 'shop', name: 'data-db-0'}, spec: {volumeName: 'pv'}}");
    assertThat(world.survey(manifest).pods().get(3).whyPinned())
        .contains("Its claim data-db-1 has no volume, and no storage class that would make one.");

    world.add(
        Snapshot.CLASSES,
        """
        {metadata: {name: 'usual',
                    annotations: {'storageclass.kubernetes.io/is-default-class': 'true'}},
         allowedTopologies: [
           {matchLabelExpressions: [{key: 'topology.kubernetes.io/zone', values: ['a']}]}]}\
        """);
    Cluster cluster = world.survey(manifest).required();

    assertThat(destinations(cluster, "db-0")).containsExactly("n2");
    assertThat(destinations(cluster, "db-1")).containsExactly("n0", "n1");
  }

  @ParameterizedTest
  @CsvSource({"Immediate, true", "WaitForFirstConsumer, false"})
  void aZonalVolumeMustFollowItsPod(String mode, boolean pinned) {
    world.add(
        Snapshot.CSI_NODES,
        "{metadata: {name: 'n0'}, spec: {drivers: [{name: 'disk', topologyKeys: ['zone']}]}}");
    world.add(
        Snapshot.CLASSES,
        "{metadata: {name: 'fast'}, provisioner: 'disk', volumeBindingMode: '%s'}".formatted(mode));
    String claim =
        "volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fast}}],";

    Pod pod = world.survey(manifest(workload("StatefulSet", "db", claim))).pods().get(2);

    assertThat(pod.whyPinned().orElse("free")).contains(pinned ? "cannot be foreseen" : "free");
  }

  @Test
  void aManifestNeedsItsNamespace() {
    Manifest manifest =
        Manifest.read(workload("Deployment", "api", ""), Optional.of("lab"), any -> true);

    assertThat(world.survey(manifest).pods().get(2).whyPinned())
        .contains("Its namespace does not exist. Create it first.");
  }

  private static Manifest manifest(String... workloads) {
    return Manifest.read(String.join("\n---\n", workloads), Optional.of("shop"), any -> true);
  }

  private static String workload(String kind, String name, String more) {
    return """
    {apiVersion: apps/v1, kind: %1$s, metadata: {name: %2$s},
     spec: {replicas: 3, selector: {matchLabels: {app: %2$s}}, %3$s
            template: {metadata: {labels: {app: %2$s}},
                       spec: {containers: [{name: app, image: x}]}}}}\
    """
        .formatted(kind, name, more);
  }
}
