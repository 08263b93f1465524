package dev.trimtab.connectors.simulation.cloud;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Inventory;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.series.Series;
import dev.trimtab.connectors.cloud.Blueprint.Quota;
import dev.trimtab.connectors.cloud.CloudRefusal;
import dev.trimtab.connectors.cloud.Migration;
import dev.trimtab.connectors.cloud.Server;
import dev.trimtab.connectors.cloud.VmTemplate;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.power.PastReading;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.simulation.Scenario;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.cloud.CloudFaults.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedCloudTest {
  private static final String FULL = "compute-1";
  private static final String EMPTY = "compute-2";
  private static final VmTemplate SMALL = Objects.requireNonNull(Catalogue.TEMPLATES.get("small"));

  @TempDir Path folder;
  private SimulatedCluster cluster;
  private SimulatedCloud cloud;

  @BeforeEach
  void open() {
    cluster = SimulatedCluster.open(folder, Scenario.generated());
    cloud = cluster.cloud();
  }

  /** The paper's figure 10: 875 W and 234 W if nothing moves, and 683 W and 432 W afterwards. */
  @Test
  void theExperimentHasThePapersWatts() {
    assertThat(watts(FULL)).isCloseTo(875, within(12.0));
    assertThat(watts(EMPTY)).isCloseTo(234, within(1.0));

    cloud.survey().vms().stream().limit(4).forEach(vm -> cloud.migrate(vm.id(), EMPTY));
    pass(5);

    assertThat(watts(FULL)).isCloseTo(683, within(20.0));
    assertThat(watts(EMPTY)).isCloseTo(432, within(20.0));
  }

  @Test
  void theFullHostHadQuietHoursAndStaysHotFromTheStartOn() {
    Instant start = cluster.now();
    pass(24 * 60);

    assertThat(pastWatts(Instant.EPOCH, start))
        .hasSize(7 * 288)
        .anyMatch(watts -> watts < 600)
        .anyMatch(watts -> watts > 870);
    assertThat(pastWatts(start, cluster.now())).hasSize(288).allMatch(watts -> watts > 850);
  }

  @Test
  void theVmsLoadsAddUpToTheirHosts() {
    Instant from = cluster.now().minus(Duration.ofHours(9));
    Map<String, Series> cores = cloud.cores(from, cluster.now().plusSeconds(3600));

    assertThat(cores.values()).hasSize(14).allMatch(series -> series.size() == 9 * 12 + 1);
    assertThat(cloud.past(from, from.plusSeconds(1)).get(0).cores().orElseThrow())
        .isCloseTo(cores.values().stream().mapToDouble(one -> one.value(0)).sum(), within(1e-9));
  }

  @Test
  void nothingThatHappensChangesThePast() {
    Instant then = cluster.now();
    List<PastReading> before = cloud.past(then.minusSeconds(3600), then);
    cloud.migrateOutside(vm("vm-01").id(), EMPTY);
    cloud.delete(vm("vm-02").id());
    cloud.faults().setExtraWatts(FULL, 100);
    cloud.faults().setBmcDead(EMPTY, true);
    pass(10);

    assertThat(cloud.past(then.minusSeconds(3600), then)).isEqualTo(before);
    assertThat(watts(FULL)).isCloseTo(875 - 2 * 46 + 100, within(12.0));
    assertThat(cloud.read(List.of(EMPTY, "nowhere")).values())
        .hasOnlyElementsOfType(PowerReading.Unknown.class);
    assertThat(cloud.past(then, cluster.now())).extracting(PastReading::host).containsOnly(FULL);
    assertThat(cloud.writeCounts()).containsOnlyKeys("vm-02");
  }

  @Test
  void aMigrationTakesTimeAndHoldsRoomOnBothHosts() {
    String id = vm("vm-01").id();
    cloud.migrate(id, EMPTY);
    pass(1);

    assertThat(server(id).state()).isEqualTo(Server.State.MIGRATING);
    assertThat(allocatedVcpus()).containsExactly(112.0, 8.0);
    assertThatThrownBy(() -> cloud.migrate(id, EMPTY)).isInstanceOf(CloudRefusal.class);
    pass(1);
    assertThat(server(id).host()).contains(EMPTY);
    assertThat(allocatedVcpus()).containsExactly(104.0, 8.0);
    assertThat(vm("vm-01").departures()).extracting(Departure::host).containsExactly(FULL);
  }

  @Test
  void aFailedOrAbortedMigrationLeavesTheVmWhereItWas() {
    String id = vm("vm-01").id();
    cloud.faults().afflictNext(Fate.MIGRATION_FAILS, 1);
    cloud.faults().afflictNext(Fate.MIGRATION_NEVER_ENDS, 1);
    cloud.migrate(id, EMPTY);
    pass(5);
    cloud.migrate(id, EMPTY);
    pass(600);
    assertThat(server(id).state()).isEqualTo(Server.State.MIGRATING);

    cloud.abort(id, cloud.migrations(id).get(0).id());

    assertThat(cloud.migrations(id))
        .extracting(Migration::state)
        .containsExactly(Migration.State.CANCELLED, Migration.State.FAILED);
    assertThat(server(id).state()).isEqualTo(Server.State.ACTIVE);
    assertThat(vm("vm-01").host()).isEqualTo(FULL);
    assertThat(vm("vm-01").departures()).isEmpty();
  }

  @Test
  void aMigrationMayIgnoreItsAbortOrBreakItsVm() {
    String stubborn = vm("vm-01").id();
    String broken = vm("vm-02").id();
    cloud.faults().afflictNext(Fate.MIGRATION_IGNORES_ABORT, 1);
    cloud.migrate(stubborn, EMPTY);
    cloud.faults().afflictNext(Fate.MIGRATION_BREAKS_VM, 1);
    cloud.migrate(broken, EMPTY);
    pass(60);
    cloud.abort(stubborn, cloud.migrations(stubborn).get(0).id());

    assertThat(server(stubborn).host()).contains(EMPTY);
    assertThat(server(broken).state()).isEqualTo(Server.State.ERROR);
    assertThat(server(broken).host()).contains(FULL);
  }

  @Test
  void aMigrationThatBreaksARuleFailsWithItsCause() {
    cloud.play(
        CloudScenario.EMPTY
            .with(Hypervisor.named("a"), Hypervisor.named("b"), Hypervisor.named("c").down())
            .with(
                Guest.named("twin-1", "a").inGroup(Catalogue.APART),
                Guest.named("twin-2", "b").inGroup(Catalogue.APART),
                Guest.named("bound", "a").onlyOn("a"),
                Guest.named("stranded", "c")));
    Map<String, String> causes =
        Map.of("twin-1", "server group", "bound", "zone", "stranded", "is down");

    causes.keySet().forEach(name -> cloud.migrate(vm(name).id(), "b"));
    pass(1);

    causes.forEach(
        (name, cause) ->
            assertThat(cloud.migrations(vm(name).id()).get(0).cause().orElse("")).contains(cause));
  }

  @Test
  void aBuildEndsActiveInErrorOrNever() {
    cloud.create(SMALL, "good", EMPTY, "good");
    cloud.faults().afflictNext(Fate.BUILD_FAILS, 1);
    cloud.create(SMALL, "bad", EMPTY, "bad");
    cloud.faults().afflictNext(Fate.BUILD_NEVER_ENDS, 1);
    cloud.create(SMALL, "slow", EMPTY, "slow");
    assertThat(created("good").state()).isEqualTo(Server.State.BUILDING);
    pass(1);
    open();

    assertThat(created("good").addresses()).hasSize(1);
    assertThat(created("bad").state()).isEqualTo(Server.State.ERROR);
    assertThat(created("bad").host()).isEmpty();
    assertThat(created("slow").state()).isEqualTo(Server.State.BUILDING);
    assertThat(watts(EMPTY)).isCloseTo(234 + 11.4, within(2.0));
  }

  @Test
  void aLateRequestFailsAndThenLands() {
    cloud.faults().afflictNext(Fate.CREATE_LANDS_LATE, 1);

    assertThatThrownBy(() -> cloud.create(SMALL, "late", EMPTY, "key"))
        .isInstanceOf(ClusterUnavailableException.class);
    assertThat(cloud.created(SMALL, "key")).isEmpty();
    pass(1);
    assertThat(cloud.created(SMALL, "key")).hasSize(1);
  }

  @Test
  void theQuotaCountsEveryVm() {
    cloud.faults().setQuota(new Quota(15, 120, Double.POSITIVE_INFINITY));
    assertThat(cloud.resolve(SMALL).quota()).isEqualTo(new Quota(1, 8, Double.POSITIVE_INFINITY));
    cloud.create(SMALL, "last", EMPTY, "1");

    assertThatThrownBy(() -> cloud.create(SMALL, "more", EMPTY, "2"))
        .isInstanceOf(CloudRefusal.class)
        .hasMessageContaining("quota");
    assertThat(cloud.writeCounts()).containsOnlyKeys("last");
  }

  @Test
  void aWriteWhoseReplyWasLostSurvivesARestartInTheMiddleOfTheNext() throws IOException {
    cloud.play(
        CloudScenario.experiment()
            .with(Guest.named("bound", FULL).onlyOn(FULL).inGroup(Catalogue.APART).optedOut()));
    String id = vm("vm-01").id();
    cloud.disable(FULL, "Repairs");
    cluster.faults().loseNextReplies(1);
    assertThatThrownBy(() -> cloud.migrate(id, EMPTY))
        .isInstanceOf(ClusterUnavailableException.class);
    Inventory before = cloud.survey();
    Files.writeString(folder.resolve("cloud.json.new"), "{\"start\":");

    open();

    assertThat(cloud.survey()).isEqualTo(before);
    assertThat(cloud.writeCounts()).isEqualTo(Map.of(FULL, 1, "vm-01", 1));
    pass(2);
    assertThat(server(id).host()).contains(EMPTY);
  }

  @Test
  void anOutageSparesTheBmcs() throws IOException {
    Files.createFile(folder.resolve("outage"));

    assertThatThrownBy(cloud::survey).isInstanceOf(ClusterUnavailableException.class);
    assertThat(watts(FULL)).isGreaterThan(800);
  }

  private void pass(int minutes) {
    cluster.advance(Duration.ofMinutes(minutes));
  }

  private double watts(String host) {
    return ((PowerReading.Known) cloud.read(List.of(host)).values().iterator().next()).watts();
  }

  private List<Double> pastWatts(Instant from, Instant to) {
    return cloud.past(from, to).stream()
        .filter(past -> past.host().equals(FULL))
        .map(past -> past.reading().watts())
        .toList();
  }

  private List<Double> allocatedVcpus() {
    return cloud.survey().hosts().stream().map(Host::allocated).map(size -> size.vcpus()).toList();
  }

  private Vm vm(String name) {
    return cloud.survey().vms().stream()
        .filter(vm -> vm.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  private Server server(String id) {
    return cloud.server(id).orElseThrow();
  }

  private Server created(String key) {
    return cloud.created(SMALL, key).get(0);
  }
}
