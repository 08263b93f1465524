package dev.trimtab.algorithms.placement.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.placement.RandomClusters;
import dev.trimtab.algorithms.placement.Sketch;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WavesTest {
  @Test
  void aMoveWaitsForTheRoomThatAnotherFrees() {
    Cluster cluster =
        new Sketch().hosts(4, 4, 4).run("a", 3, 1, 0).run("b", 3, 1, 1).run("c", 1, 1, 2).cluster();

    List<Move> moves = toward(cluster, 1, 2, 3);

    assertThat(moves)
        .containsExactly(new Move(1, 1, 1, 2), new Move(1, 2, 2, 3), new Move(2, 0, 0, 1));
    assertThat(Prerequisites.of(cluster, moves)).containsExactly(List.of(), List.of(), List.of(0));
  }

  @Test
  void aSwapBetweenFullHostsIsDropped() {
    Cluster cluster = new Sketch().hosts(2, 4, 4).run("a", 3, 1, 0).run("b", 3, 1, 1).cluster();

    assertThat(toward(cluster, 1, 0)).isEmpty();
  }

  @Test
  void theLastRoomOnAHostGoesToTheMoveThatMakesWay() {
    // If a took h1's room, b and c would each wait for the other's place.
    Cluster cluster =
        new Sketch()
            .hosts(2, 2, 2)
            .hosts(1, 1, 1)
            .run("a", 1, 1, 0)
            .run("b", 1, 1, 2)
            .run("c", 1, 1, 1)
            .cluster();

    assertThat(toward(cluster, 1, 1, 2))
        .containsExactly(new Move(1, 1, 2, 1), new Move(2, 2, 1, 2), new Move(3, 0, 0, 1));
  }

  @Test
  void equalReplicasTradeDestinationsToBreakACircle() {
    // b and the first replica would swap full hosts. The replica takes the free h3 instead.
    Cluster cluster = new Sketch().hosts(4, 1, 1).run("a", 1, 1, 0, 2).run("b", 1, 1, 1).cluster();

    assertThat(toward(cluster, 1, 3, 0))
        .containsExactly(new Move(1, 0, 0, 3), new Move(2, 2, 1, 0), new Move(3, 1, 2, 1));
  }

  @Test
  void replicasMoveOneAtATimeButDoNotCountOnEachOther() {
    Cluster cluster = new Sketch().hosts(4, 4, 4).run("a", 1, 1, 0, 0, 0).cluster();

    List<Move> moves = toward(cluster, 1, 2, 3);

    assertThat(moves).extracting(Move::wave).containsExactly(1, 2, 3);
    assertThat(Prerequisites.of(cluster, moves)).containsOnly(List.of());
  }

  @Test
  void whatIsNeededArrivesFirstAndLeavesLast() {
    Cluster cluster =
        new Sketch()
            .hosts(3, 4, 4)
            .run("db", 1, 1, 0, 2)
            .run("web", 1, 1, 0)
            .cluster(
                new Rule.CoLocation(
                    Sketch.zones(0, 1, 2), List.of(new Rule.Need(1, Sketch.ints(0)))));

    assertThat(toward(cluster, 2, 1, 1))
        .containsExactly(new Move(1, 1, 2, 1), new Move(2, 2, 0, 1), new Move(3, 0, 0, 2));
  }

  @Test
  void aGroupAtItsLeastSpreadMayTradeDomainsInOneWave() {
    Cluster cluster =
        new Sketch()
            .hosts(4, 4, 4)
            .run("a1", 1, 1, 0)
            .run("a2", 1, 1, 1)
            .cluster(new Rule.Spread(Sketch.zones(0, 1, 2, 3), Sketch.ints(0, 0), Sketch.ints(2)));

    assertThat(toward(cluster, 2, 3)).extracting(Move::wave).containsExactly(1, 1);
    assertThat(toward(cluster, 1, 3)).containsExactly(new Move(1, 1, 1, 3), new Move(2, 0, 0, 1));
  }

  @Property(tries = 1500, seed = "1")
  void anyTargetGivesLawfulWavesThatStayLawfulWithMovesLeftOut(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.05);
    int[] target = new int[cluster.containers().count()];
    Arrays.setAll(target, container -> random.below(cluster.hosts().count()));

    List<Move> moves = toward(cluster, target);

    assertThat(Checker.waves(cluster, moves)).isEmpty();
    List<List<Integer>> after = Prerequisites.of(cluster, moves);
    BitSet kept = new BitSet();
    for (int i = 0; i < moves.size(); i++) {
      kept.set(i, random.below(4) > 0 && after.get(i).stream().allMatch(kept::get));
    }
    assertThat(Checker.waves(cluster, kept.stream().mapToObj(moves::get).toList())).isEmpty();
  }

  @Property(tries = 200, seed = "2")
  void eachMovesGainIsTheChangeInTheCostsWorkedOutAfresh(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.05);
    int[] host = cluster.containers().host().clone();
    List<Move> moves =
        toward(
            cluster, Arrays.stream(host).map(h -> random.below(cluster.hosts().count())).toArray());

    List<Costs> gains = Gains.of(cluster, moves);

    for (int i = 0; i < moves.size(); i++) {
      Costs before = Costs.of(cluster.arranged(host));
      host[moves.get(i).container()] = moves.get(i).to();
      Costs after = Costs.of(cluster.arranged(host));
      assertThat(gains.get(i).imbalance())
          .isCloseTo(before.imbalance() - after.imbalance(), within(1e-9));
      assertThat(gains.get(i).communication())
          .isCloseTo(before.communication() - after.communication(), within(1e-9));
    }
  }

  private static List<Move> toward(Cluster cluster, int... target) {
    Waves waves = new Waves(cluster, Integer.MAX_VALUE);
    waves.toward(target);
    return waves.moves();
  }
}
