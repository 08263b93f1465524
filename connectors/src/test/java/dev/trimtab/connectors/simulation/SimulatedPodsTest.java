package dev.trimtab.connectors.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.rightsizing.Resources;
import dev.trimtab.algorithms.rightsizing.Size;
import dev.trimtab.connectors.containers.ClusterUnavailableException;
import dev.trimtab.connectors.pods.Move;
import dev.trimtab.connectors.pods.PodCluster;
import dev.trimtab.connectors.pods.PodClusterContract;
import dev.trimtab.connectors.pods.Stage;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatedPodsTest extends PodClusterContract {
  private Path folder;
  private SimulatedCluster simulation;

  @BeforeEach
  void open(@TempDir Path empty) {
    folder = empty;
    simulation = SimulatedCluster.open(folder, Scenario.generated());
  }

  @Override
  protected PodCluster cluster() {
    return simulation.pods();
  }

  @Override
  protected String namespace() {
    return "contract";
  }

  @Override
  protected void letTimePass() {
    simulation.advance(Duration.ofSeconds(30));
  }

  @Test
  void aMoveOutlivesALostReplyAndARestartWithoutASecondWrite() {
    deploy();
    Move move = move("once", Optional.empty(), 0, 2);
    simulation.faults().loseNextReplies(1);
    assertThatThrownBy(() -> cluster().advance(move))
        .isInstanceOf(ClusterUnavailableException.class);

    simulation = SimulatedCluster.open(folder, Scenario.generated());
    assertThat(cluster().advance(move)).isInstanceOf(Stage.Waiting.class);
    simulation.advance(Duration.ofMinutes(1));

    assertThat(cluster().advance(move)).isEqualTo(new Stage.Done());
    // Two pods at first, then one created and one evicted.
    assertThat(simulation.pods().writeCounts()).isEqualTo(Map.of("contract/subject", 4));
  }

  @Test
  void daemonsShareNoApplicationAndSoAddNothingToCommunication() {
    Survey survey = cluster().survey();
    int[] service = survey.cluster().containers().service();
    Workload daemons = new Workload("platform", "DaemonSet", "node-agent");

    assertThat(survey.containersByWorkload().get(daemons))
        .map(pod -> survey.cluster().services().app()[service[pod]])
        .hasSize(survey.hosts().size())
        .doesNotHaveDuplicates();
  }

  @Test
  void podsTakeWhatRightSizingGaveThem() {
    simulation.editOutside("shop/checkout/api", Size.of(new Resources(123, 456)));

    Survey survey = cluster().survey();

    assertThat(survey.containersByWorkload().get(new Workload("shop", "Deployment", "checkout")))
        .extracting(pod -> survey.cluster().containers().demand()[pod])
        .containsExactly(new long[] {123, 456}, new long[] {123, 456});
  }
}
