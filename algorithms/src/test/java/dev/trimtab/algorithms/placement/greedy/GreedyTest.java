package dev.trimtab.algorithms.placement.greedy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.placement.RandomClusters;
import dev.trimtab.algorithms.placement.model.Cluster;
import java.util.Comparator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GreedyTest {
  @Test
  void kubeScoresResourcesAsTheSchedulerDoes() {
    assertThat(KubeScores.leastAllocated(2000, 4000, 2048, 8192)).isEqualTo(62);
    assertThat(KubeScores.balancedAllocation(2000, 4000, 2048, 8192)).isEqualTo(87);
    assertThat(KubeScores.leastAllocated(3000, 4000, 6144, 8192)).isEqualTo(25);
    assertThat(KubeScores.balancedAllocation(3000, 4000, 6144, 8192)).isEqualTo(100);
  }

  @Test
  void kubeScoresSpreadAsTheSchedulerDoes() {
    assertThat(KubeScores.spread(new int[] {0, 1, 2})).containsExactly(100, 60, 40);
  }

  @Test
  void kubeScoresAShareOfALargeCluster() {
    assertThat(IntStream.of(100, 1000, 5000, 10_000).map(KubeScores::enough))
        .containsExactly(100, 420, 500, 500);
  }

  @Property(tries = 500, seed = "1")
  void theTreeChoosesAsSortingAllHostsEachTimeWould(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.8);
    int d = 1 + random.below(3);

    assertThat(new Greedy(cluster).caWfd(d)).isEqualTo(plainCaWfd(cluster, d));
  }

  private static int[] plainCaWfd(Cluster cluster, int d) {
    Site site = new Site(cluster);
    Comparator<Integer> largestFirst =
        Comparator.<Integer>comparingDouble(c -> -site.dominantDemand(c))
            .thenComparing(site::service);
    for (int pass = 0; pass < cluster.containers().count(); pass++) {
      for (int container : site.waiting().boxed().sorted(largestFirst).toList()) {
        IntStream.range(0, site.hosts())
            .filter(host -> site.admits(container, host))
            .boxed()
            .sorted(Comparator.comparingDouble(host -> -site.freeRoom(host)))
            .limit(d)
            .max(Comparator.comparingInt(host -> site.peers(container, host)))
            .ifPresent(host -> site.place(container, host));
      }
    }
    return site.placed();
  }
}
