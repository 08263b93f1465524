package dev.trimtab.algorithms.placement.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.placement.Sketch;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostsTest {
  /** h0 has 3 of 4 cores and 4 of 8 GiB in use, h1 1 of 12 and 2 of 8. */
  private final Cluster cluster =
      new Sketch()
          .hosts(1, 4, 8)
          .hosts(1, 12, 8)
          .run("a1", 1, 2, 0, 1)
          .run("a2", 2, 2, 0)
          .cluster();

  private final int[] home = cluster.containers().host();
  private final int[] swapped = {1, 0, 1};

  @Test
  void imbalanceIsMeasuredFromTheJointShare() {
    double cpu = (Math.pow(3 / 4.0 - 4 / 16.0, 2) + Math.pow(1 / 12.0 - 4 / 16.0, 2)) / 2;

    assertThat(Costs.of(cluster).imbalance()).isCloseTo(cpu + 1 / 64.0, within(1e-12));
  }

  @Test
  void closedHostsHaveNoPartInTheImbalance() {
    assertThat(Costs.of(cluster.with(cluster.hosts().closing(Sketch.bits(0)))).imbalance())
        .isZero();
  }

  @Test
  void communicationIsPairsUnlessTrafficIsMeasured() {
    Services all = cluster.services();
    Services measured =
        new Services(all.names(), all.app(), all.appNames(), List.of(new Services.Flow(0, 1, 10)));

    assertThat(Costs.of(cluster).communication()).isEqualTo(2);
    // Half of a1 shares a host with a2.
    assertThat(
            Costs.of(
                    new Cluster(
                        cluster.resources(),
                        cluster.hosts(),
                        measured,
                        cluster.containers(),
                        List.of()))
                .communication())
        .isEqualTo(5);
  }

  @Test
  void pricesOfMoving() {
    Cost price = new Cost.MovePrice(new double[] {1, 10, 100});
    Cost distance = new Cost.Distance(new int[][] {{0, 3}, {5, 0}}, 2);
    Cost disruption = new Cost.Disruption(7);

    assertThat(Costs.part(price, cluster, swapped)).isEqualTo(111);
    assertThat(Costs.part(distance, cluster, swapped)).isEqualTo(2 * (3 + 5 + 3));
    assertThat(Costs.part(disruption, cluster, swapped)).isEqualTo(7 * 2);
    assertThat(Costs.total(new Problem(cluster, List.of(price, distance, disruption)), home))
        .isZero();
  }

  @Test
  void overloadCountsOnlyWhatIsAboveTheSafeLevel() {
    Cost cost = new Cost.Overload(new long[][] {{2500, 1}, {9000, 2}}, new double[] {2, 10});

    assertThat(Costs.part(cost, cluster, home)).isEqualTo(2 * 500 + 10 * 3);
  }

  @Test
  void strandingCountsOnlyShortfalls() {
    // 4 free GiB on h0 call for 4,000 millicores, of which 1,000 are free. h1 has enough.
    assertThat(Costs.part(new Cost.Stranding(1, 0, 1000, 2), cluster, home)).isEqualTo(2 * 3000);
  }
}
