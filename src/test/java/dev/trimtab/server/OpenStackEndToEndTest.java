package dev.trimtab.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.cli.Main;
import dev.trimtab.connectors.openstack.RealOpenStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** {@code trimtab serve} creates and migrates VMs on real Nova, by what real ipmitool reads. */
@Tag("server")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OpenStackEndToEndTest {
  private static final String SETTINGS =
      """
      trimtab.apply: {poll: 500ms, watch: 3s, disruptive-per-minute: 600}
      trimtab.migration.deadline: 10s
      """;
  private static final String LAB = "'cluster':{'value':'lab'}";

  private final Path data = Path.of("target", "openstack", UUID.randomUUID().toString());
  private final Path settings = data.resolve("settings.yml");
  private final MeteredCloud cloud = new MeteredCloud();
  private ServerProcess server;

  @BeforeAll
  void start() throws IOException {
    Files.createDirectories(data);
    Files.writeString(settings, SETTINGS + MeteredCloud.settings());
    cloud.draw(200, 700, 700);
    serve();
  }

  @AfterAll
  void stop() {
    server.kill();
    cloud.clear();
  }

  @Test
  @Order(1)
  void theCheckReachesNovaAndEveryBmc() {
    Ran ran = Ran.trimtab("check", "--settings=" + settings, "--data=" + data.resolve("unused"));

    assertThat(ran.out())
        .containsPattern("openstack +lab +ok .*3 open")
        .containsPattern("power +lab +ok");
  }

  @Test
  @Order(2)
  void vmsAreCreatedOnTheHostWithMostRoomUnderItsLimit() {
    create("create", "web", 4);
    assertThat(cloud.vms()).isEmpty();

    JsonNode plan = carriedOut("create", "verified");

    assertThat(plan.path("actions").findValuesAsText("afterText"))
        .hasSize(4)
        .allMatch(after -> after.contains("host1"));
    assertThat(cloud.hostsByVm().values()).containsExactly("host1", "host1", "host1", "host1");
    JsonNode made = server.as("pipeline").settled("create").json().at("/results/vms");
    assertThat(made.findValuesAsText("id")).hasSameElementsAs(cloud.hostsByVm().keySet());
    assertThat(made.at("/0/addresses/0").asText()).startsWith("10.0.");
  }

  @Test
  @Order(3)
  void raisedWattsLeadToAVerifiedLiveMigration() {
    draw(640, 200, 700);
    server.propose("migrate-vms", "cool", LAB);
    assertThat(cloud.hostsByVm().values()).containsOnly("host1");

    JsonNode plan = carriedOut("cool", "verified");

    assertThat(plan.path("actions").findValuesAsText("afterText"))
        .isNotEmpty()
        .containsOnly("host2");
    assertThat(cloud.hostsByVm().values())
        .filteredOn("host2"::equals)
        .hasSize(plan.path("actions").size());
  }

  @Test
  @Order(4)
  void aDrainDisablesAHostAndEmptiesIt() {
    draw(600, 200, 200);
    server.propose("migrate-vms", "drain", LAB + ",'drain':{'value':'host2'}");

    carriedOut("drain", "verified");

    assertThat(cloud.service("host2").path("status").asText()).isEqualTo("disabled");
    assertThat(cloud.hostsByVm().values()).containsOnly("host1", "host3");
    cloud.enable("host2");
  }

  @Test
  @Order(5)
  void aMigrationThatFailsLeavesATrueStateAndAnIncident() {
    Map<String, String> before = cloud.hostsByVm();
    cloud.letMigrations("refuse");
    draw(680, 200, 700);
    server.propose("migrate-vms", "fail", LAB);

    JsonNode plan = carriedOut("fail", "partly-applied");

    assertThat(plan.at("/actions/0/state").asText()).isEqualTo("failed");
    assertThat(cloud.hostsByVm()).isEqualTo(before);
    assertThat(cloud.vms()).allMatch(vm -> vm.path("status").asText().equals("ACTIVE"));
    JsonNode incident =
        await(() -> server.as("operator").get("/api/incidents").json(), all -> !all.isEmpty())
            .get(0);
    assertThat(incident.path("planId")).isEqualTo(plan.path("id"));
    assertThat(incident.path("message").asText()).contains("lacks avx512f");
  }

  @Test
  @Order(6)
  void aMigrationPastItsDeadlineIsAborted() {
    Map<String, String> before = cloud.hostsByVm();
    cloud.letMigrations("hang");
    draw(680, 200, 700);
    server.propose("migrate-vms", "hang", LAB);

    JsonNode plan = carriedOut("hang", "partly-applied");

    assertThat(plan.at("/actions/0/state").asText()).isEqualTo("failed");
    assertThat(cloud.migrationStates()).startsWith("cancelled");
    assertThat(cloud.hostsByVm()).isEqualTo(before);
  }

  /** The server dies while Nova works on its request, so it never hears of the VM. */
  @Test
  @Order(7)
  void aKillDuringCreateLeavesOneVm() throws IOException {
    Path hold = RealOpenStack.folder().resolve("hold");
    Path held = hold.resolveSibling("held");
    draw(200, 200, 700);
    create("kill", "once", 1);
    Files.deleteIfExists(held);
    Files.createFile(hold);
    try {
      server.approve("kill");
      await(() -> Files.exists(held), is -> is);
      server.kill();
      assertThat(named("once")).isEmpty();
    } finally {
      Files.delete(hold);
    }

    serve();

    ended("kill", "verified");
    assertThat(named("once"))
        .hasSize(1)
        .isEqualTo(
            server.as("pipeline").settled("kill").json().at("/results/vms").findValuesAsText("id"));
  }

  private void serve() throws IOException {
    server =
        ServerProcess.start(
            data, Main.class, "serve", "--port=0", "--data=" + data, "--settings=" + settings);
  }

  /** A run may reuse readings that are seconds old, so runs are started until one has these. */
  private void draw(int... watts) {
    List<Integer> drawn = cloud.draw(watts);
    Client operator = server.as("operator");
    await(
        () -> {
          String key = UUID.randomUUID().toString();
          server.startRun("migrate-vms", key, LAB + ",'model':{'value':'last'}");
          Client.Reply run = operator.settled(key);
          if (run.get("state").equals("waiting")) {
            server.as("pipeline").send("DELETE", "/api/runs/" + run.get("id"), "");
          }
          return operator
              .get("/api/power?cluster=lab")
              .json()
              .at("/0/hosts")
              .valueStream()
              .map(host -> host.path("watts").asInt())
              .toList();
        },
        drawn::equals);
  }

  private void create(String key, String name, int count) {
    server.propose(
        "create-vm",
        key,
        LAB
            + ",'template':{'value':'web'},'name':{'value':'%s'},'count':{'value':%d}"
                .formatted(name, count));
  }

  private List<String> named(String name) {
    return cloud.vms().stream()
        .filter(vm -> vm.path("name").asText().equals(name))
        .map(vm -> vm.path("id").asText())
        .toList();
  }

  private JsonNode carriedOut(String key, String state) {
    server.approve(key);
    return ended(key, state);
  }

  private JsonNode ended(String key, String state) {
    JsonNode plan =
        await(
            () -> {
              cloud.followTheVms();
              return server.plan(key);
            },
            seen -> !seen.path("state").asText().matches("proposed|approved|applying"));
    assertThat(plan.path("state").asText()).as(plan.toString()).isEqualTo(state);
    return plan;
  }

  private static <T> T await(Callable<T> look, Predicate<T> done) {
    return Awaitility.await()
        .pollInterval(Duration.ofMillis(500))
        .atMost(Duration.ofMinutes(3))
        .until(look, done);
  }
}
