package dev.trimtab.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.cli.Main;
import dev.trimtab.connectors.kubernetes.ApiResource;
import dev.trimtab.connectors.kubernetes.LivePod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** {@code trimtab serve} deploys and moves pods on 50 nodes, under the shipped rights alone. */
@Tag("server")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PlacementEndToEndTest {
  private static final String SETTINGS =
      """
      trimtab.apply: {poll: 250ms, watch: 1s, disruptive-per-minute: 600}
      trimtab.clusters.real:
        type: kubernetes
        apply.way: export
        kubernetes: {kubeconfig: '%s', namespaces: [%s, %s]}
        deploy-namespaces: [%3$s]
      """;

  private final Path data = Path.of("target", "placement", UUID.randomUUID().toString());
  private final Path settings = data.resolve("settings.yml");
  private final SkewedCluster cluster = new SkewedCluster();
  private ServerProcess server;
  private PodWatch watch;

  @BeforeAll
  void start() throws IOException {
    ShippedAccount account = ShippedAccount.of("placement");
    account.bind("trimtab-move", cluster.shop);
    account.bind("trimtab-deploy", cluster.gallery);
    cluster.build();
    Files.createDirectories(data);
    Files.writeString(
        settings, SETTINGS.formatted(account.kubeconfig(), cluster.shop, cluster.gallery));
    serve();
  }

  @AfterAll
  void stop() {
    try (cluster) {
      server.kill();
    }
  }

  @BeforeEach
  void beginWatching() throws IOException {
    watch = new PodWatch(cluster.shop);
  }

  /** Each budget allows one pod less, which only the StatefulSet may use. */
  @AfterEach
  void noServiceWasEverShortAndNothingIsLeftOver() {
    try (PodWatch watched = watch) {
      watched
          .fewestReady()
          .forEach(
              (service, ready) ->
                  assertThat(ready)
                      .as("the fewest ready pods of " + service)
                      .isGreaterThanOrEqualTo(
                          cluster.replicas.get(service)
                              - (service.equals(SkewedCluster.STATEFUL) ? 1 : 0)));
      watched
          .mostReady()
          .forEach(
              (service, ready) ->
                  assertThat(ready)
                      .as("the most ready pods of " + service)
                      .isLessThanOrEqualTo(cluster.replicas.get(service) + 1));
    }
    assertThat(shop()).allMatch(pod -> pod.ready() && !isStandIn(pod));
    assertThat(shop().stream().collect(groupingBy(pod -> pod.labels().get("app"), counting())))
        .isEqualTo(cluster.replicas);
  }

  @Test
  @Order(1)
  void theCheckSaysWherePodsMayBeMovedAndDeployed() {
    Ran ran = Ran.trimtab("check", "--settings=" + settings, "--data=" + data.resolve("unused"));

    assertThat(ran.out())
        .containsPattern(
            "placement +real +ok .*May move pods in 1 of 2 namespaces, and deploy in 1")
        .contains("create pods/eviction in " + cluster.gallery);
  }

  @Test
  @Order(2)
  void aDeployedApplicationLandsAsPlannedAndARevertRemovesIt() throws IOException {
    String manifest =
        Files.readString(Path.of("../examples/app.yaml"))
            .replace("namespace: gallery", "namespace: " + cluster.gallery);
    String file = Base64.getEncoder().encodeToString(manifest.getBytes(UTF_8));
    server.propose(
        "deploy-containers",
        "deploy",
        "'cluster':{'value':'real'},'manifest':{'type':'File','value':'%s','valueInfo':{'filename':'app.yaml'}}"
            .formatted(file));

    JsonNode plan = carriedOut("deploy");

    assertThat(plan.path("actions")).hasSize(3);
    for (JsonNode action : plan.path("actions")) {
      assertThat(pods(cluster.gallery))
          .filteredOn(
              pod -> pod.workload().name().equals(action.at("/after/workload/name").asText()))
          .extracting(PlacementEndToEndTest::node)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(
              action.at("/after/hosts").valueStream().map(JsonNode::asText).toList());
    }
    assertNoTemplateIsPinned(cluster.gallery);

    revert("deploy");
    await(() -> cluster.all(ApiResource.PODS, cluster.gallery), List::isEmpty);
  }

  @Test
  @Order(3)
  void aSkewedClusterIsRebalancedExactlyAsPlanned() {
    assertThat(cluster.all(ApiResource.NODES, "")).hasSize(SkewedCluster.NODES);
    Map<String, Long> before = podsByNode();
    reassign("rebalance", "maxMoves", "20");

    JsonNode plan = carriedOut("rebalance");

    assertThat(plan.path("actions")).hasSize(20);
    assertThat(podsByNode()).isEqualTo(after(before, plan));
    assertThat(sumOfSquares(podsByNode())).isLessThan(sumOfSquares(before) * 3 / 4);
    assertThat(watch.fewestReady()).containsOnlyKeys(services(plan));
    assertNoTemplateIsPinned(cluster.shop);
  }

  @Test
  @Order(4)
  void aKillInMidWaveStrandsNoPodAndTheRestartFinishesThePlan() throws IOException {
    Map<String, Long> before = podsByNode();
    reassign("crash", "maxMoves", "8");
    assertThat(services(server.plan("crash")))
        .doesNotContainAnyElementsOf(services(server.plan("rebalance")));
    server.approve("crash");
    await(this::standIns, pods -> !pods.isEmpty());

    server.kill();

    assertThat(standIns()).as("the moves under way").isNotEmpty();
    await(this::shop, pods -> pods.stream().allMatch(pod -> pod.ready() || isGated(pod)));
    Kubectl.run(
        "create", "deployment", "meanwhile", "--image=example/app:1", "-n", cluster.gallery);
    await(() -> pods(cluster.gallery), pods -> pods.stream().anyMatch(LivePod::ready));
    Kubectl.run("delete", "deployment", "meanwhile", "-n", cluster.gallery);
    serve();
    JsonNode plan = verified("crash");
    assertThat(podsByNode()).isEqualTo(after(before, plan));
  }

  @Test
  @Order(5)
  void aDrainEmptiesItsNodeAndItsRevertOnlyLiftsTheCordon() {
    String node = node(cluster.kubernetes.pods(cluster.shop, SkewedCluster.STATEFUL).get(0));
    reassign("drain", "drain", node);
    try {
      carriedOut("drain");

      assertThat(podsByNode()).doesNotContainKey(node);
      assertThat(watch.fewestReady()).containsEntry(SkewedCluster.STATEFUL, 2L);
      assertThat(isCordoned(node)).isTrue();
      revert("drain");
      assertThat(isCordoned(node)).isFalse();
      assertThat(podsByNode()).doesNotContainKey(node);
    } finally {
      Kubectl.run("uncordon", node);
    }
  }

  @Test
  @Order(6)
  void aRevertMovesAPodBackThatWasSteeredBefore() {
    Map<String, Long> before = podsByNode();
    reassign("there", "maxMoves", "1");
    assertThat(after(before, carriedOut("there"))).isEqualTo(podsByNode()).isNotEqualTo(before);

    revert("there");

    assertThat(podsByNode()).isEqualTo(before);
  }

  @Test
  @Order(7)
  void aPodThatLandsOnTheWrongNodeIsRemovedAndStopsThePlan() {
    List<String> before = shop().stream().map(LivePod::uid).toList();
    cluster.shutOutTheScheduler();
    reassign("miss", "maxMoves", "30");
    long first =
        actions(server.plan("miss")).stream().filter(one -> one.path("wave").asInt() == 1).count();
    server.approve("miss");

    await(
            this::standIns,
            pods -> pods.size() == first && pods.stream().noneMatch(PlacementEndToEndTest::isGated))
        .forEach(pod -> cluster.bind(pod.name(), "node-0"));

    List<JsonNode> actions = actions(ended("miss"));
    assertThat(actions.subList(0, (int) first))
        .allSatisfy(one -> assertThat(one.toString()).contains("failed", "put on node-0, not on"));
    assertThat(actions.subList((int) first, actions.size()))
        .isNotEmpty()
        .allSatisfy(one -> assertThat(one.toString()).contains("skipped", "did not go as planned"));
    assertThat(shop()).extracting(LivePod::uid).isEqualTo(before);
  }

  private void serve() throws IOException {
    server =
        ServerProcess.start(
            data, Main.class, "serve", "--port=0", "--data=" + data, "--settings=" + settings);
  }

  private void reassign(String key, String variable, String value) {
    server.propose(
        "reassign-containers",
        key,
        "'cluster':{'value':'real'},'%s':{'value':'%s'}".formatted(variable, value));
  }

  private void revert(String key) {
    String back = "revert-" + key;
    server.propose(
        "revert-plan",
        back,
        "'planId':{'value':'%s'}".formatted(server.plan(key).path("id").asText()));
    carriedOut(back);
  }

  private JsonNode carriedOut(String key) {
    server.approve(key);
    return verified(key);
  }

  private JsonNode verified(String key) {
    JsonNode plan = ended(key);
    assertThat(plan.path("state").asText()).as(plan.toString()).isEqualTo("verified");
    return plan;
  }

  private JsonNode ended(String key) {
    return await(
        () -> server.plan(key),
        plan -> !plan.path("state").asText().matches("proposed|approved|applying"));
  }

  private static List<JsonNode> actions(JsonNode plan) {
    return plan.path("actions").valueStream().toList();
  }

  private static Set<String> services(JsonNode plan) {
    return actions(plan).stream()
        .map(action -> action.path("target").asText().split("/", -1)[1])
        .collect(toSet());
  }

  private static Map<String, Long> after(Map<String, Long> podsByNode, JsonNode plan) {
    Map<String, Long> after = new HashMap<>(podsByNode);
    for (JsonNode move : actions(plan)) {
      after.merge(move.path("beforeText").asText(), -1L, Long::sum);
      after.merge(move.path("afterText").asText(), 1L, Long::sum);
    }
    after.values().removeIf(pods -> pods == 0);
    return after;
  }

  /** All pods are of one size, so this is least where they are spread evenly. */
  private static long sumOfSquares(Map<String, Long> podsByNode) {
    return podsByNode.values().stream().mapToLong(pods -> pods * pods).sum();
  }

  private void assertNoTemplateIsPinned(String namespace) {
    assertThat(cluster.all(ApiResource.DEPLOYMENTS, namespace))
        .allSatisfy(one -> assertThat(one.path("spec").toString()).doesNotContain("node-"));
  }

  private static boolean isCordoned(String node) {
    return Kubectl.get("default", "node/" + node).at("/spec/unschedulable").asBoolean();
  }

  private Map<String, Long> podsByNode() {
    return shop().stream().collect(groupingBy(PlacementEndToEndTest::node, counting()));
  }

  private List<LivePod> standIns() {
    return shop().stream().filter(PlacementEndToEndTest::isStandIn).toList();
  }

  private List<LivePod> shop() {
    return pods(cluster.shop);
  }

  private List<LivePod> pods(String namespace) {
    return cluster.all(ApiResource.PODS, namespace).stream()
        .map(LivePod::read)
        .filter(LivePod::active)
        .toList();
  }

  private static boolean isStandIn(LivePod pod) {
    return !Set.of("Deployment", "StatefulSet").contains(pod.workload().kind());
  }

  private static boolean isGated(LivePod pod) {
    return pod.condition("PodScheduled")
        .filter(one -> one.reason().equals("SchedulingGated"))
        .isPresent();
  }

  private static String node(LivePod pod) {
    return pod.spec().node().orElseThrow();
  }

  private static <T> T await(Callable<T> look, Predicate<T> reached) {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(250))
        .until(look, reached);
  }
}
