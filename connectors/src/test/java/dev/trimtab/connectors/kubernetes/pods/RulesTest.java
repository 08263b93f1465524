package dev.trimtab.connectors.kubernetes.pods;

import static dev.trimtab.connectors.kubernetes.pods.World.destinations;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Layout;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.pods.Examples.Example;
import dev.trimtab.connectors.pods.Survey;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RulesTest {
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
  private static final String HOST = "kubernetes.io/hostname";

  private final World world = World.ofZones("a", "a", "b", "b", "c");

  /** {@link RealSchedulerTest} holds the same answers against kube-scheduler. */
  @TestFactory
  Stream<DynamicTest> aNewPodIsAdmittedWhereKubernetesDocumentsIt() {
    World cluster = new World();
    List<Example> examples = Examples.all("case");
    Examples.addNodes(cluster);
    examples.forEach(example -> example.setUp(cluster));
    Survey survey = cluster.survey(Examples.manifest(examples));
    Layout layout = Layout.of(survey.required());
    return DynamicTest.stream(
        examples.stream(),
        Example::name,
        example -> assertThat(example.admitted(survey, layout)).isEqualTo(example.fits()));
  }

  @Test
  void aPodThatOthersFollowDoesNotLeaveThemBehind() {
    world.run("cache", "{}", 0).run("web", required("podAffinity", "cache", Machines.ZONE), 1);
    world.patch(ApiResource.PODS, "web-0", "{metadata: {ownerReferences: []}}");

    assertThat(destinations(world.survey().required(), "cache-0")).containsExactly("n1");
  }

  @Test
  void aPodFollowsNoPodThatIsBeingDeleted() {
    world.run("cache", "{}", 0, 2).run("web", required("podAffinity", "cache", Machines.ZONE), 0);
    world.patch(
        ApiResource.PODS, "cache-1", "{metadata: {deletionTimestamp: '2027-01-01T00:00:00Z'}}");

    assertThat(destinations(world.survey().required(), "web-0")).containsExactly("n1");
  }

  @Test
  void daemonsShareNoApplication() {
    world.run("agent", "{}", 0, 1, 2);
    for (int node = 0; node < 3; node++) {
      world.patch(
          ApiResource.PODS,
          "agent-" + node,
          "{metadata: {ownerReferences: [{kind: 'DaemonSet', name: 'agent'}]}}");
    }

    assertThat(world.survey().cluster().services().app()).containsExactly(0, 1, 2);
  }

  @Test
  void aPinnedPodStillRepels() {
    world.run("web", "{}", 0).run("db", required("podAntiAffinity", "web", Machines.ZONE), 2);
    world.patch(
        ApiResource.PODS, "db-0", "{metadata: {deletionTimestamp: '2027-01-01T00:00:00Z'}}");

    assertThat(destinations(world.survey().required(), "web-0")).containsExactly("n1", "n4");
  }

  @Test
  void aPodThatIsBeingDeletedTakesRoomButCountsInNoSpread() {
    world.run("web", spread("DoNotSchedule"), 0).run("old", "{}", 2, 3, 3, 3, 3);
    for (int i = 0; i < 5; i++) {
      world.patch(
          ApiResource.PODS,
          "old-" + i,
          "{metadata: {labels: {app: 'web'}, deletionTimestamp: '2027-01-01T00:00:00Z'}}");
    }

    assertThat(destinations(world.survey().required(), "web-0")).containsExactly("n2", "n4");
  }

  @Test
  void aPodThatTrimtabSteeredMayMoveAgain() {
    world.run("web", "{}", 0, 2);
    world.patch(
        ApiResource.PODS,
        "web-0",
        "{metadata: {labels: {'%s': 'key'}}}".formatted(Surveyor.STAND_IN));

    Cluster cluster = world.survey().required();

    assertThat(cluster.services().names()).containsExactly("shop/web");
    assertThat(destinations(cluster, "web-0")).containsExactly("n1", "n2", "n3", "n4");
  }

  @Test
  void aNodeHasOnlySoManyPodSlots() {
    world.run("web", "{}", 0).run("other", "{}", 1);
    world.patch(ApiResource.NODES, "n1", "{status: {allocatable: {pods: '1'}}}");

    assertThat(destinations(world.survey().required(), "web-0")).containsExactly("n2", "n3", "n4");
  }

  @Test
  void replicasStayOnDifferentHostsAndInDifferentZonesUnlessTheyMust() {
    Survey survey = world.run("web", "{}", 0, 2).survey();

    assertThat(destinations(survey.cluster(), "web-0")).containsExactly("n1", "n4");
    assertThat(destinations(survey.required(), "web-0")).containsExactly("n1", "n2", "n3", "n4");
  }

  @Test
  void replicasShareTheFewHostsThatTheyMayUse() {
    world.run("web", "{nodeSelector: {'topology.kubernetes.io/zone': 'a'}}", 0, 0, 0, 1);

    assertThat(destinations(world.survey().cluster(), "web-0")).containsExactly("n1");
  }

  @Test
  void scheduleAnywayIsNotMadeWorse() {
    Survey survey = world.run("web", spread("ScheduleAnyway"), 0, 1, 2, 3, 4, 4).survey();

    assertThat(destinations(survey.cluster(), "web-0")).doesNotContain("n2", "n3", "n4");
    assertThat(destinations(survey.required(), "web-0")).contains("n2", "n3", "n4");
  }

  @Test
  void preferredNeighboursAreKept() {
    world.run("cache", "{}", 2).run("noisy", "{}", 4);
    world.run("web", preferred("podAffinity", "cache", Machines.ZONE), 2);
    world.run("db", preferred("podAntiAffinity", "noisy", HOST), 0);

    Cluster cluster = world.survey().cluster();

    assertThat(destinations(cluster, "web-0")).containsExactly("n3");
    assertThat(destinations(cluster, "db-0")).containsExactly("n1", "n2", "n3");
    assertThat(destinations(cluster, "noisy-0")).containsExactly("n1", "n2", "n3");
  }

  @Test
  void aPodKeepsTheNodesThatItPrefersAndItsArchitecture() {
    String liking =
        """
        {affinity: {nodeAffinity: {%s: [{weight: 1, preference: {matchExpressions: [
          {key: 'topology.kubernetes.io/zone', operator: 'In', values: ['a', 'b']}]}}]}}}\
        """;
    world.run("web", liking.formatted(PREFERRED), 0);
    for (int node = 0; node < 5; node++) {
      String labels = "{metadata: {labels: {'kubernetes.io/arch': '%s'}}}";
      world.patch(ApiResource.NODES, "n" + node, labels.formatted(node == 1 ? "arm64" : "amd64"));
    }
    world.patch(
        ApiResource.NODES, "n2", "{spec: {taints: [{key: 'k', effect: 'PreferNoSchedule'}]}}");

    assertThat(destinations(world.survey().cluster(), "web-0")).containsExactly("n3");
  }

  @Test
  void aRuleThatTheModelCannotStatePinsThePod() {
    world.run("own", required("podAffinity", "own", Machines.ZONE), 0, 2);
    world.run("web", "{}", 1).run("shy", spread("DoNotSchedule"), 3);

    assertThat(world.pod("own-0").whyPinned()).get().asString().contains("its own kind");
    assertThat(world.pod("shy-0").whyPinned()).get().asString().contains("but not itself");
  }

  private static String required(String kind, String app, String key) {
    return "{affinity: {%s: {%s: [%s]}}}".formatted(kind, REQUIRED, term(app, key));
  }

  private static String preferred(String kind, String app, String key) {
    return "{affinity: {%s: {%s: [{weight: 1, podAffinityTerm: %s}]}}}"
        .formatted(kind, PREFERRED, term(app, key));
  }

  private static String term(String app, String key) {
    return "{labelSelector: {matchLabels: {app: '%s'}}, topologyKey: '%s'}".formatted(app, key);
  }

  private static String spread(String firmness) {
    return """
    {topologySpreadConstraints: [{maxSkew: 1, topologyKey: '%s', whenUnsatisfiable: '%s',
                                  labelSelector: {matchLabels: {app: 'web'}}}]}\
    """
        .formatted(Machines.ZONE, firmness);
  }
}
