package dev.trimtab.algorithms.placement.sample;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placer;
import dev.trimtab.algorithms.placement.Sketch;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ClusterGeneratorTest {
  @Test
  void theSmallerPaperSizeHasItsCountsAndBreaksNoRule() {
    Cluster cluster = ClusterGenerator.generate(Size.PAPER_SMALL, 1);
    int[] host = cluster.containers().host();

    assertThat(cluster.hosts().count()).isEqualTo(2_500);
    assertThat(host).hasSize(12_000);
    assertThat(Arrays.stream(host).filter(each -> each == NOWHERE).count()).isEqualTo(2_000);
    assertThat(cluster.services().appNames()).hasSize(26);
    Cluster empty = cluster.arranged(Arrays.stream(host).map(each -> NOWHERE).toArray());
    assertThat(Checker.placement(empty, host)).isEmpty();
    assertThat(Placer.place(cluster, Method.CA_WFD, 2, Sketch.STEPS).unplaced()).isEmpty();
  }

  @Test
  void theSeedDecidesTheCluster() {
    Size size = new Size(10, 50, 5, 3);
    Containers containers = ClusterGenerator.generate(size, 1).containers();

    assertThat(containers.names()).doesNotHaveDuplicates();
    assertThat(ClusterGenerator.generate(size, 1).containers())
        .usingRecursiveComparison()
        .isEqualTo(containers);
    assertThat(ClusterGenerator.generate(size, 2).containers().host())
        .isNotEqualTo(containers.host());
  }
}
