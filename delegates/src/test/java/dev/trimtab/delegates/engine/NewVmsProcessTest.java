package dev.trimtab.delegates.engine;

import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.simulation.cloud.Catalogue;
import dev.trimtab.connectors.simulation.cloud.CloudScenario;
import dev.trimtab.connectors.simulation.cloud.Guest;
import dev.trimtab.connectors.simulation.cloud.Hypervisor;
import dev.trimtab.connectors.simulation.cloud.SimulatedCloud;
import dev.trimtab.delegates.kinds.vms.creating.CreatedVm;
import dev.trimtab.delegates.kinds.vms.creating.Creating;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.junit.jupiter.api.BeforeEach;

/** For create-vm, on four hosts of which each method prefers another. A large VM draws 46 W. */
abstract class NewVmsProcessTest extends PodsProcessTest {
  static final String CLUSTER = "creating";

  /** full draws 692 of 800 W, roomy 417 of 1000, low 326 of 400, and spare 371 of 800. */
  private static final CloudScenario HOSTS =
      CloudScenario.EMPTY
          .with(Hypervisor.named("full"), Hypervisor.named("roomy").limitedTo(1000))
          .with(Hypervisor.named("low").limitedTo(400), Hypervisor.named("spare"))
          .withVms("a", 10, "full")
          .withVms("b", 4, "roomy")
          .withVms("c", 2, "low")
          .with(Guest.named("busy", "spare").using(12))
          .with(Guest.named("idle-1", "full").using(0), Guest.named("idle-2", "full").using(0));

  SimulatedCluster cluster;
  SimulatedCloud cloud;

  @BeforeEach
  void beginAfresh() {
    cluster = clusters.simulated().get(CLUSTER);
    cloud = cluster.cloud();
    cloud.play(HOSTS);
    // The last test's watts would count as a peak of the last day.
    cluster.advance(Duration.ofHours(25));
  }

  /** One large VM, unless further names and values say otherwise. */
  ProcessInstance create(String name, String... more) {
    Map<String, String> variables =
        new HashMap<>(
            Map.of("cluster", CLUSTER, "name", name, "template", "large", "model", "last"));
    for (int i = 0; i < more.length; i += 2) {
      variables.put(more[i], more[i + 1]);
    }
    return start(Creating.NAME, variables);
  }

  List<CreatedVm> vms(ProcessInstance run) {
    return status(run).results().vms();
  }

  Set<String> names() {
    return cloud.vmNames(Catalogue.TEMPLATES.get("large"));
  }
}
