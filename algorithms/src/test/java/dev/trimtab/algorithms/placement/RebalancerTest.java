package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.sample.ClusterGenerator;
import dev.trimtab.algorithms.placement.sample.Size;
import dev.trimtab.algorithms.placement.search.Balancing;
import dev.trimtab.algorithms.placement.search.Effort;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RebalancerTest {
  @Test
  void evensOutACrowdedHost() {
    Cluster cluster = new Sketch().hosts(2, 4, 4).run("a", 2, 2, 0).run("b", 2, 2, 0).cluster();

    Reassignment plan = Rebalancer.rebalance(cluster, 10, Sketch.STEPS);

    assertThat(plan.moves()).hasSize(1);
    assertThat(plan.before().imbalance()).isEqualTo(0.5);
    assertThat(plan.after().imbalance()).isZero();
    assertThat(plan.moves().get(0).gain().imbalance()).isEqualTo(0.5);
  }

  @Test
  void aMoveThatNoWaveCanTakeLeavesItsShareOfTheLimitToAnother() {
    // Moving a to host 1 would be best, but for a while its zone would lead the empty one by two.
    Cluster cluster =
        new Sketch()
            .hosts(3, 8, 8)
            .hosts(1, 1, 1)
            .run("daemon", 2, 2, 0)
            .run("a", 4, 4, 0, 2)
            .run("b", 2, 2, 0)
            .cluster(new Rule.Skew(Sketch.zones(0, 0, 1, 2), Sketch.bits(1), 1));
    Cluster pinned = cluster.with(cluster.containers().pinning(Sketch.bits(0)));

    assertThat(Balancing.target(pinned, 1, Sketch.STEPS)).containsExactly(0, 1, 2, 0);
    assertThat(Rebalancer.rebalance(pinned, 1, Sketch.STEPS).host()).containsExactly(0, 0, 2, 1);
  }

  @Test
  void aContainerThatWouldOverloadAnyHostStays() {
    Cluster cluster = new Sketch().hosts(3, 4, 4).run("a", 4, 4, 0).cluster();

    Reassignment plan = Rebalancer.rebalance(cluster, 10, Sketch.STEPS);

    assertThat(plan.moves()).isEmpty();
    assertThat(plan.waves()).isZero();
    assertThat(plan.after()).isEqualTo(plan.before());
  }

  @Test
  void aDrainEmptiesItsHostOneReplicaAtATimeAndMovesNothingElse() {
    Cluster cluster =
        new Sketch().hosts(3, 8, 8).run("a", 1, 1, 0, 0).run("b", 1, 1, 0, 1, 1, 1, 1).cluster();

    Reassignment plan = Rebalancer.drain(cluster, Sketch.bits(0), 10, Sketch.STEPS);

    assertThat(plan.host()).doesNotContain(0).endsWith(1, 1, 1, 1);
    assertThat(plan.waves()).isEqualTo(2);
    assertThat(plan.staying()).isEmpty();
  }

  @Test
  void aDrainListsWhatMustStayAndWhy() {
    Cluster cluster =
        new Sketch()
            .hosts(1, 16, 16)
            .hosts(1, 4, 4)
            .run("agent", 1, 1, 0)
            .run("big", 6, 1, 0)
            .run("web", 1, 1, 0, 0)
            .cluster();
    Cluster pinned = cluster.with(cluster.containers().pinning(Sketch.bits(0)));

    Reassignment plan = Rebalancer.drain(pinned, Sketch.bits(0), 1, Sketch.STEPS);

    assertThat(plan.host()).containsExactly(0, 0, 1, 0);
    assertThat(plan.staying())
        .containsExactly(
            new Refusal(0, "It is pinned, so Trimtab may not choose its host."),
            new Refusal(
                1,
                "No other host can take it: 1 host has too little cpu"
                    + " (it needs 6 cores, and the most free is 3 cores, on h1)."),
            new Refusal(3, "The plan has reached its limit of moves (1)."));
  }

  @Test
  void aDrainTakesAnotherHostWhenTheBestIsBarredByTheOldPlace() {
    // One replica to a zone: h1 is emptier, but shares the zone that the replica still holds.
    Cluster cluster =
        new Sketch()
            .hosts(3, 4, 4)
            .run("a", 1, 1, 0)
            .run("b", 2, 2, 2)
            .cluster(
                new Rule.Interference(Sketch.zones(0, 0, 1), List.of(new Rule.Limit(0, 0, 0))));

    assertThat(Rebalancer.drain(cluster, Sketch.bits(0), 10, Sketch.STEPS).host())
        .containsExactly(2, 2);
  }

  @Property(tries = 300, seed = "1")
  void everyPlanIsLawfulWithinItsBudgetAndANetGain(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.05);
    int maxMoves = random.below(10);

    Reassignment plan = Rebalancer.rebalance(cluster, maxMoves, Sketch.STEPS);

    assertThat(Checker.waves(cluster, moves(plan))).isEmpty();
    assertThat(plan.moves()).hasSizeLessThanOrEqualTo(maxMoves);
    Problem problem = new Problem(cluster, Balancing.objective(cluster));
    assertThat(
            Costs.total(problem, plan.host()) < Costs.total(problem, cluster.containers().host()))
        .isEqualTo(plan.waves() > 0);
  }

  @Property(tries = 300, seed = "2")
  void aDrainAccountsForEveryContainerOnItsHosts(@ForAll long seed, @ForAll Method method) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.05);
    BitSet hosts = random.someHosts();
    int maxMoves = random.below(10);

    Reassignment plan = Rebalancer.drain(cluster, hosts, maxMoves, method, Sketch.STEPS);

    assertThat(Checker.waves(cluster.with(cluster.hosts().closing(hosts)), moves(plan))).isEmpty();
    assertThat(plan.moves()).hasSizeLessThanOrEqualTo(maxMoves);
    int[] home = cluster.containers().host();
    assertThat(
            Stream.concat(
                moves(plan).stream().map(Move::container),
                plan.staying().stream().map(Refusal::container)))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, home.length)
                .filter(c -> home[c] != NOWHERE && hosts.get(home[c]))
                .boxed()
                .toList());
  }

  @Property(tries = 1000, seed = "5")
  void aDrainBlamesOverfilledHostsOnlyIfThereAreAny(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.05);

    Reassignment plan =
        Rebalancer.drain(cluster, random.someHosts(), 100, Method.CA_WFD, Sketch.STEPS);

    boolean overfilled =
        IntStream.range(0, cluster.hosts().count())
            .anyMatch(host -> Sketch.isOverfilled(cluster.arranged(plan.host()), host));
    assertThat(plan.staying())
        .extracting(Refusal::reason)
        .noneMatch(reason -> reason.contains("limit of moves"))
        .noneMatch(reason -> !overfilled && reason.contains("over capacity"));
  }

  @Property(tries = 30, seed = "3")
  void aStepBudgetRepeatsExactly(@ForAll long seed) {
    Cluster cluster = new RandomClusters(seed).cluster(0);

    assertThat(Rebalancer.rebalance(cluster, 8, Sketch.STEPS).moves())
        .isEqualTo(Rebalancer.rebalance(cluster, 8, Sketch.STEPS).moves());
  }

  @Property(tries = 4, seed = "4")
  void aSecondRunOnItsOwnResultFindsNextToNothing(@ForAll long seed) {
    Cluster cluster = ClusterGenerator.generate(new Size(12, 80, 0, 3), seed);
    Effort effort = new Effort.Steps(100_000, seed);

    Reassignment first = Rebalancer.rebalance(cluster, 80, effort);
    Reassignment second = Rebalancer.rebalance(cluster.arranged(first.host()), 80, effort);

    assertThat(first.moves()).hasSizeGreaterThan(10);
    assertThat(second.moves()).hasSizeLessThanOrEqualTo(first.moves().size() / 10);
  }

  private static List<Move> moves(Reassignment plan) {
    return plan.moves().stream().map(PlannedMove::move).toList();
  }
}
