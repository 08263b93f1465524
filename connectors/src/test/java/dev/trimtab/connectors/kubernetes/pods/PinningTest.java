package dev.trimtab.connectors.kubernetes.pods;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.KubernetesSettings;
import dev.trimtab.connectors.manifests.Manifest;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PinningTest {
  private static final String CLAIMING =
      "{volumes: [{name: 'data', persistentVolumeClaim: {claimName: 'data'}}]}";

  private final World world = World.ofZones("a", "a", "b").run("web", "{}", 0, 1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {metadata: {ownerReferences: []}}                                    | Nothing owns it
          {metadata: {ownerReferences: [{kind: 'DaemonSet', name: 'web'}]}}    | a DaemonSet
          {metadata: {ownerReferences: [{kind: 'Node', name: 'n0'}]}}          | a static pod
          {metadata: {ownerReferences: [{kind: 'Job', name: 'web'}]}}          | a Job
          {metadata: {ownerReferences: [{kind: 'ReplicaSet', name: 'web'}]}}   | its ReplicaSet
          {metadata: {ownerReferences: [], labels: {'steering.trimtab.dev/stand-in': 'k'}}} | Trimtab is starting it
          {metadata: {deletionTimestamp: '2027-01-01T00:00:00Z'}}              | being deleted
          {status: {conditions: [{type: 'Ready', status: 'False'}]}}           | not ready
          {status: {conditions: [{type: 'Ready', status: 'True'}, {type: 'PodResizeInProgress', status: 'True'}]}} | being resized
          {metadata: {managedFields: [{subresource: 'resize', time: '2027-01-01T00:00:00Z'}]}, spec: {containers: [{name: 'app', resources: {requests: {cpu: '500m'}}}]}} | resized in place
          {spec: {priority: 2000000000}}                                       | critical
          {spec: {schedulerName: 'volcano'}}                                   | its scheduler, volcano
          {spec: {resourceClaims: [{name: 'gpu'}]}}                            | claims devices
          {spec: {volumes: [{name: 'tmp', emptyDir: {}}]}}                     | data in its volume tmp
          {spec: {volumes: [{name: 'logs', hostPath: {path: '/var/log'}}]}}    | data in its volume logs
          {spec: {volumes: [{name: 'disk', iscsi: {}}]}}                       | its iscsi volume
          {metadata: {annotations: {'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false'}}} | safe-to-evict asks
          {metadata: {annotations: {'karpenter.sh/do-not-disrupt': 'true'}}}   | do-not-disrupt asks
          {metadata: {annotations: {'descheduler.alpha.kubernetes.io/prefer-no-eviction': ''}}} | prefer-no-eviction asks
          {metadata: {annotations: {'trimtab.dev/pin': 'true'}}}               | trimtab.dev/pin asks
          """)
  void aPodStaysAndSaysWhy(String change, String reason) {
    Survey survey = world.patch(ApiResource.PODS, "web-0", change).survey();

    assertThat(survey.pods().get(0).whyPinned()).get().asString().contains(reason);
    assertThat(survey.cluster().containers().pinned().stream()).containsExactly(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{spec: {schedulerName: 'default-scheduler', priority: 1000000000}}",
        "{spec: {volumes: [{name: 'shm', emptyDir: {medium: 'Memory'}}, {name: 'c', secret: {}}]}}",
        "{metadata: {annotations: {'karpenter.sh/do-not-disrupt': 'false'}}}",
        """
        {metadata: {annotations: {'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true'}},
         spec: {volumes: [{name: 'tmp', emptyDir: {}}]}}\
        """,
        """
        {metadata: {annotations: {
           'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes': 'a, tmp'}},
         spec: {volumes: [{name: 'tmp', emptyDir: {}}]}}\
        """
      })
  void aPodMayMove(String change) {
    Pod pod = world.patch(ApiResource.PODS, "web-0", change).pod("web-0");

    assertThat(pod.whyPinned()).isEmpty();
    assertThat(pod.makesBeforeBreak()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {status: {updatedReplicas: 1}}                            | is rolling out
          {metadata: {generation: 2}}                               | is rolling out
          {spec: {template: {spec: {nodeName: 'n0'}}}}              | names its node
          {metadata: {annotations: {'trimtab.dev/pin': 'true'}}}    | trimtab.dev/pin on the Deployment web
          {metadata: {annotations: {'trimtab.dev/ignore': 'true'}}} | trimtab.dev/ignore on the Deployment web
          {metadata: {annotations: {'trimtab.dev/pin': 'yes'}}}     | must be true or false
          """)
  void aWorkloadHoldsItsPods(String change, String reason) {
    assertThat(world.patch(ApiResource.DEPLOYMENTS, "web", change).survey().pods())
        .hasSize(2)
        .allSatisfy(pod -> assertThat(pod.whyPinned()).get().asString().contains(reason));
  }

  @Test
  void aNamespaceHoldsItsPods() {
    var elsewhere = new KubernetesSettings(null, null, List.of("lab"), null);
    Survey leftOut = Mapping.of(Snapshot.read(world), new Manifest(List.of()), elsewhere);
    world.patch(
        ApiResource.NAMESPACES, "shop", "{metadata: {annotations: {'trimtab.dev/pin': 'true'}}}");

    assertThat(leftOut.pods().get(0).whyPinned()).contains("The settings leave out its namespace.");
    assertThat(world.pod("web-0").whyPinned()).get().asString().contains("on the namespace shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {spec: {unschedulable: true}}                                | It is cordoned.  | false
          {status: {conditions: [{type: 'Ready', status: 'Unknown'}]}} | It is not ready. | true
          {spec: {taints: [{key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule'}]}} | It is being removed by an autoscaler. | true
          {spec: {taints: [{key: 'DeletionCandidateOfClusterAutoscaler', effect: 'PreferNoSchedule'}]}} | It is being removed by an autoscaler. | true
          {spec: {unschedulable: true, taints: [{key: 'karpenter.sh/disrupted', effect: 'NoSchedule'}]}} | It is being removed by an autoscaler. | true
          """)
  void aNodeIsClosed(String change, String reason, boolean podsStay) {
    Survey survey = world.patch(ApiResource.NODES, "n0", change).survey();

    assertThat(survey.hosts().get(0).whyClosed()).contains(reason);
    assertThat(survey.hosts().get(0).leaving()).isEqualTo(reason.contains("autoscaler"));
    assertThat(survey.cluster().hosts().closed().stream()).containsExactly(0);
    assertThat(survey.pods().get(0).whyPinned().isPresent()).isEqualTo(podsStay);
  }

  @Test
  void budgetsAreHeeded() {
    addBudget("lab", "elsewhere", "{}", 0);
    addBudget("shop", "of-nothing", "null", 0);
    addBudget("shop", "web", "{matchLabels: {app: 'web'}}", 1);
    assertThat(world.pod("web-0").whyPinned()).isEmpty();

    world.patch(Snapshot.BUDGETS, "web", "{status: {disruptionsAllowed: 0}}");
    assertThat(world.pod("web-0").whyPinned())
        .contains("The disruption budget web allows no eviction now.");

    addBudget("shop", "all", "{}", 1);
    assertThat(world.pod("web-0").whyPinned()).get().asString().contains("web and all both");
  }

  @Test
  void onlyAnOnlyReplicaIsPinnedForHavingToStopFirst() {
    world.run("one", "{}", 2);
    assertThat(world.pod("one-0").whyPinned()).isEmpty();

    for (String name : List.of("web", "one")) {
      world.patch(ApiResource.DEPLOYMENTS, name, "{spec: {strategy: {rollingUpdate: null}}}");
    }
    assertThat(world.pod("web-0").makesBeforeBreak()).isFalse();
    assertThat(world.pod("web-0").whyPinned()).isEmpty();
    assertThat(world.pod("one-0").whyPinned()).get().asString().contains("only replica");
  }

  @ParameterizedTest
  @CsvSource({"4, NotBestEffort, true", "3999m, NotBestEffort, false", "3, BestEffort, true"})
  void theExtraPodOfAMoveMustFitTheQuota(String hard, String scope, boolean fits) {
    world.add(
        ApiResource.QUOTAS,
        """
        {metadata: {namespace: 'shop', name: 'small'}, status: {used: {'requests.cpu': '3'}},
         spec: {hard: {'requests.cpu': '%s'}, scopes: ['%s']}}\
        """
            .formatted(hard, scope));

    assertThat(world.pod("web-0").makesBeforeBreak()).isEqualTo(fits);
  }

  @ParameterizedTest
  @CsvSource({
    "ReadWriteMany, nfs, 2, ",
    "ReadWriteOnce, csi, 1, only one node at a time",
    "ReadWriteOncePod, csi, 1, only one node at a time",
    "ReadWriteOnce, csi, 2, other pods use it",
    "ReadWriteMany, local, 2, keeps its data on one node"
  })
  void claimsDecideHowAPodCanMove(String mode, String source, int replicas, String reason) {
    world.run("db", CLAIMING, new int[replicas]);
    world.add(Snapshot.VOLUMES, "{metadata: {name: 'pv'}, spec: {%s: {}}}".formatted(source));
    world.add(
        Snapshot.CLAIMS,
        "{metadata: {namespace: 'shop', name: 'data'}, spec: {volumeName: 'pv', accessModes: ['%s']}}"
            .formatted(mode));

    Pod pod = world.pod("db-0");

    assertThat(pod.makesBeforeBreak()).isEqualTo(reason == null);
    assertThat(pod.whyPinned().orElse("free")).contains(reason == null ? "free" : reason);
  }

  @Test
  void aClaimThatHasLostItsVolumeHoldsThePod() {
    world.run("db", CLAIMING, 0);
    world.add(Snapshot.VOLUMES, "{metadata: {name: 'pv'}, spec: {nfs: {}}}");
    world.add(
        Snapshot.CLAIMS,
        """
        {metadata: {namespace: 'shop', name: 'data'}, status: {phase: 'Lost'},
         spec: {volumeName: 'pv', accessModes: ['ReadWriteMany']}}\
        """);

    assertThat(world.pod("db-0").whyPinned()).get().asString().contains("has lost its volume");
  }

  private void addBudget(String namespace, String name, String selector, int allowed) {
    world.add(
        Snapshot.BUDGETS,
        "{metadata: {namespace: '%s', name: '%s'}, spec: {selector: %s}, status: {disruptionsAllowed: %d}}"
            .formatted(namespace, name, selector, allowed));
  }
}
