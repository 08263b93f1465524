package dev.trimtab.delegates.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kubernetes runs only containers, and OpenStack only VMs. Neither is called here. */
class ClusterTypesProcessTest extends ProcessTest {
  @ParameterizedTest
  @CsvSource({
    "right-size-containers,     nova, containers, ''",
    "reassign-containers,       nova, containers, ''",
    "train-model,               nova, containers, model=ridge",
    "request-standing-approval, nova, containers, kind=right-size-containers",
    "migrate-vms,               kube, VMs,        ''",
    "create-vm,                 kube, VMs,        name=web template=small",
    "request-standing-approval, kube, VMs,        kind=create-vm template=small"
  })
  void aProcessRefusesAClusterOfTheOtherType(
      String process, String cluster, String load, String options) {
    Map<String, String> variables = new HashMap<>(Map.of("cluster", cluster));
    for (String option : options.split(" ", -1)) {
      if (!option.isEmpty()) {
        variables.put(option.split("=", 2)[0], option.split("=", 2)[1]);
      }
    }

    assertRefused(
        400,
        "no cluster '%s' that runs %s. Use one that does: ".formatted(cluster, load),
        () -> start(process, variables));
  }

  @Test
  void upkeepAsksNoClusterForWhatItDoesNotRun() {
    housekeeping.lookAfterChanges("nova");
    housekeeping.lookAfterChanges("kube");
    housekeeping.trainModels();

    assertThat(clusters.cloudSites()).containsKeys("nova", "shards").doesNotContainKey("kube");
  }
}
