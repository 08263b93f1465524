package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.toMap;

import dev.trimtab.algorithms.plan.Shortfall;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.connectors.power.PowerReading;
import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.cloud.CloudScenario;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.simulation.cloud.SimulatedCloud;
import dev.trimtab.delegates.kinds.vms.migrating.Migrating;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;

/**
 * For migrate-vms. In the paper's experiment compute-1 draws about 870 W of 800, each of its 14 VMs
 * 46 W, and compute-2 is empty at 234 W. So two VMs have to move.
 */
abstract class MigrationsProcessTest extends PodsProcessTest {
  static final String CLUSTER = "migrating";
  static final String HOT = "compute-1";
  static final String COOL = "compute-2";

  /** Three VMs on a host that is far from its limit. */
  static final CloudScenario SMALL =
      CloudScenario.EMPTY.with(Hypervisor.named(HOT), Hypervisor.named(COOL)).withVms("vm", 3, HOT);

  SimulatedCluster cluster;
  SimulatedCloud cloud;

  @BeforeEach
  void beginAfresh() {
    cluster = clusters.simulated().get(CLUSTER);
    cloud = cluster.cloud();
    // Curves are learned from the past, so the last test's faults must end, and be a day old.
    cloud.play(CloudScenario.experiment());
    cluster.advance(Duration.ofHours(25));
    draws(HOT, 870);
  }

  /** The VMs' load drifts, so a test that counts moves sets the level that it starts from. */
  void draws(String host, double watts) {
    cloud.faults().setExtraWatts(host, 0);
    cloud.faults().setExtraWatts(host, watts - watts(host));
  }

  double watts(String host) {
    return ((PowerReading.Known) cloud.read(List.of(host)).get(host)).watts();
  }

  /** The paper's method, whose two moves can be worked out by hand. */
  ProcessInstance relieve() {
    return migrate("method", "ecprf");
  }

  ProcessInstance drain() {
    return migrate("drain", HOT);
  }

  ProcessInstance migrate(String name, String value) {
    return start(Migrating.NAME, Map.of("cluster", CLUSTER, "model", "last", name, value));
  }

  /** The name of the VM that this action moves. */
  String vm(ProcessInstance run, int number) {
    return actions(run).get(number - 1).target();
  }

  String id(String name) {
    return vms().filter(vm -> vm.name().equals(name)).findAny().orElseThrow().id();
  }

  List<String> on(String host) {
    return vms().filter(vm -> vm.host().equals(host)).map(Vm::name).toList();
  }

  /** By heading, the targets that the plan cannot help. */
  Map<String, List<String>> shortfalls(ProcessInstance run) {
    return overview(run).shortfalls().stream()
        .collect(
            toMap(Shortfall::heading, one -> one.targets().stream().map(Skip::target).toList()));
  }

  private Stream<Vm> vms() {
    return cloud.survey().vms().stream();
  }
}
