package dev.trimtab.algorithms.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.search.Effort;
import dev.trimtab.algorithms.placement.search.Search;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SearchTest {
  @Property(tries = 300, seed = "2")
  void aSearchIsLawfulAllAtOnceAndNeverWorseThanItsStart(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0).plus(random.transientUse());
    int[] home = cluster.containers().host();
    Problem problem = new Problem(cluster, random.costs(cluster), random.below(20));

    int[] host = Search.run(problem, home, Sketch.STEPS);

    assertThat(Checker.atOnce(cluster, host)).isEmpty();
    assertThat(Costs.total(problem, host)).isLessThanOrEqualTo(Costs.total(problem, home) + 1e-9);
    assertThat(moves(home, host)).isLessThanOrEqualTo(problem.maxMoves());
  }

  @Property(tries = 300, seed = "2")
  void aSearchedPlacementIsLawfulAndPlacesAtLeastAsManyAsCaWfd(@ForAll long seed) {
    Cluster cluster = new RandomClusters(seed).cluster(0.7);

    Placement placement = Placer.place(cluster, Sketch.STEPS);

    assertThat(Checker.placement(cluster, placement.host())).isEmpty();
    assertThat(placement.unplaced())
        .hasSizeLessThanOrEqualTo(
            Placer.place(cluster, Method.CA_WFD, 2, Sketch.STEPS).unplaced().size());
  }

  @Property(tries = 20, seed = "3")
  void findsTheBestOfAllArrangementsOfASmallCluster(@ForAll long seed) {
    Random random = new Random(seed);
    Sketch sketch = new Sketch().hosts(3, 12, 24);
    for (String service : List.of("a1", "a2", "b1")) {
      sketch.run(service, 1 + random.nextInt(3), 1 + random.nextInt(6), 0, 1);
    }
    Cluster free = sketch.run("b2", 3, 6, 0).cluster();
    Cluster cluster = free.plus(Rule.Conflict.usual(free));
    Problem problem =
        new Problem(
            cluster, List.of(new Cost.Imbalance(20), new Cost.Pairs(1)), 1 + random.nextInt(5));

    int[] host = Search.run(problem, cluster.containers().host(), new Effort.Steps(20_000, seed));

    assertThat(Costs.total(problem, host)).isCloseTo(lowestByTryingAll(problem), within(1e-9));
  }

  @Test
  void crossesOverfullArrangementsWhereNoLawfulMoveOrSwapExists() {
    Cluster full =
        new Sketch()
            .hosts(2, 6, 1)
            .run("a", 4, 0, 0)
            .run("b", 1, 0, 0, 0)
            .run("c", 3, 0, 1, 1)
            .cluster();
    int[][] costlyToStay = {{9, 0}, {0, 9}};
    Problem problem = new Problem(full, List.of(new Cost.Distance(costlyToStay, 1)));

    int[] host = Search.run(problem, full.containers().host(), new Effort.Steps(50_000, 1));

    assertThat(host).containsExactly(1, 1, 1, 0, 0);
  }

  @Test
  void stopsWhenItsTimeIsSpentAndReportsProgress() {
    Cluster skewed = new Sketch().hosts(2, 4, 4).run("a", 1, 1, 0, 0).cluster();
    long cores = Runtime.getRuntime().availableProcessors();
    AtomicLong clock = new AtomicLong();
    List<Double> progress = new ArrayList<>();
    Effort time =
        new Effort.Time(Duration.ofNanos(2_000 * cores), 1, clock::incrementAndGet, progress::add);

    int[] host =
        Search.run(
            new Problem(skewed, List.of(new Cost.Imbalance(1))), skewed.containers().host(), time);

    assertThat(host).containsExactlyInAnyOrder(0, 1);
    assertThat(clock.get()).isBetween(2_000 * cores, 2_200 * cores);
    assertThat(progress).isSorted().endsWith(1.0);
  }

  private static double lowestByTryingAll(Problem problem) {
    int[] home = problem.cluster().containers().host();
    int hosts = problem.cluster().hosts().count();
    double lowest = Double.POSITIVE_INFINITY;
    for (int code = 0; code < Math.pow(hosts, home.length); code++) {
      int[] host = new int[home.length];
      for (int container = 0, rest = code; container < host.length; container++, rest /= hosts) {
        host[container] = rest % hosts;
      }
      double cost = Costs.total(problem, host);
      if (cost < lowest
          && moves(home, host) <= problem.maxMoves()
          && Checker.atOnce(problem.cluster(), host).isEmpty()) {
        lowest = cost;
      }
    }
    return lowest;
  }

  private static long moves(int[] home, int[] host) {
    return IntStream.range(0, host.length).filter(c -> host[c] != home[c]).count();
  }
}
