package dev.trimtab.algorithms.placement.check;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.placement.RandomClusters;
import dev.trimtab.algorithms.placement.Sketch;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CheckerTest {
  private static final Topology HOSTS =
      new Topology("host", List.of("h0", "h1", "h2", "h3"), Sketch.ints(0, 1, 2, 3));
  private static final Topology ZONES = Sketch.zones(0, 0, 1, 1);

  /** Containers 0 and 1 are web, 2 is db. */
  private final Sketch sketch =
      new Sketch().hosts(4, 4, 8).run("web", 1, 1, 0, 2).run("db", 2.5, 1, 0);

  @Test
  void capacity() {
    Cluster cluster = sketch.run("big", 2, 1, 1).cluster();

    assertThat(moving(cluster, 2, 1))
        .containsExactly(
            new Breach("capacity", 2, "h1 would need 4.5 cores of cpu, and has 4 cores"));
    assertThat(moving(cluster, 0, 1)).isEmpty();
  }

  @Test
  void aSwapNeedsRoomForBothInAWaveOrOnTransientResources() {
    Cluster cluster = sketch.run("big", 2, 1, 1).cluster();
    int[] swapped = {0, 2, 1, 0};

    assertThat(Checker.atOnce(cluster, swapped)).isEmpty();
    assertThat(Checker.atOnce(cluster.plus(new Rule.Transient(Sketch.bits(1))), swapped)).isEmpty();
    assertThat(rules(Checker.atOnce(cluster.plus(new Rule.Transient(Sketch.bits(0))), swapped)))
        .containsExactly("capacity");
    assertThat(rules(Checker.waves(cluster, List.of(new Move(1, 2, 0, 1), new Move(1, 3, 1, 0)))))
        .containsExactly("capacity");
  }

  @Test
  void conflict() {
    assertThat(moving(sketch.cluster(new Rule.Conflict(Sketch.ints(1, 1))), 0, 2))
        .containsExactly(
            new Breach("conflict", 0, "h2 would run 2 replicas of web, where the most is 1"));
    assertThat(moving(sketch.cluster(new Rule.Conflict(Sketch.ints(2, 1))), 0, 2)).isEmpty();
  }

  @Test
  void aBrokenRuleMayStayButNotMoveElsewhere() {
    Cluster cluster = sketch.run("web", 0, 0, 0).cluster(new Rule.Conflict(Sketch.ints(1, 1)));

    assertThat(moving(cluster, 2, 1)).isEmpty();
    assertThat(rules(moving(cluster, 0, 2))).containsExactly("conflict");
  }

  @Test
  void eligibilityClosedHostsAndPins() {
    Rule.Filter filter = new Rule.Filter("its volume", Sketch.bits(0, 1));
    Cluster cluster = sketch.cluster(new Rule.Eligibility(List.of(List.of(), List.of(filter))));

    assertThat(moving(cluster, 2, 1)).isEmpty();
    assertThat(moving(cluster, 2, 3))
        .containsExactly(new Breach("eligibility", 2, "db-2 is kept off h3 by its volume"));
    assertThat(rules(moving(cluster.with(cluster.hosts().closing(Sketch.bits(1))), 2, 1)))
        .containsExactly("closed");
    assertThat(rules(moving(cluster.with(cluster.containers().pinning(Sketch.bits(2))), 2, 1)))
        .containsExactly("pinned");
  }

  @Test
  void interferenceStopsEitherServiceFromArriving() {
    Cluster cluster =
        sketch.cluster(new Rule.Interference(HOSTS, List.of(new Rule.Limit(1, 0, 0))));

    assertThat(moving(cluster, 2, 2))
        .containsExactly(
            new Breach(
                "interference", 2, "h2 would run 1 replica of web beside db, where the most is 0"));
    assertThat(rules(moving(sketch.run("db", 1, 1, 3).cluster(cluster.rules().get(0)), 1, 3)))
        .containsExactly("interference");
    assertThat(moving(cluster, 2, 1)).isEmpty();
  }

  @Test
  void aReplicaInAWaveInterferesWithItsOwnOldPlace() {
    Cluster cluster =
        sketch.cluster(new Rule.Interference(ZONES, List.of(new Rule.Limit(0, 0, 0))));

    assertThat(Checker.atOnce(cluster, Sketch.ints(1, 2, 0))).isEmpty();
    assertThat(rules(Checker.waves(cluster, List.of(new Move(1, 0, 0, 1)))))
        .containsExactly("interference");
  }

  @Test
  void spread() {
    Cluster cluster = sketch.cluster(new Rule.Spread(ZONES, Sketch.ints(0, -1), Sketch.ints(2)));

    assertThat(moving(cluster, 0, 3))
        .containsExactly(
            new Breach("spread", 0, "web and its group could cover 1 zone, where the least is 2"));
    assertThat(moving(cluster, 0, 1)).isEmpty();
  }

  @Test
  void aWaitingContainerMustMakeUpTheSpread() {
    Cluster cluster =
        sketch
            .waiting("db", 1, 1, 1)
            .cluster(new Rule.Spread(ZONES, Sketch.ints(-1, 0), Sketch.ints(2)));

    assertThat(rules(Checker.placement(cluster, Sketch.ints(0, 2, 0, 1))))
        .containsExactly("spread");
    assertThat(Checker.placement(cluster, Sketch.ints(0, 2, 0, 3))).isEmpty();
    assertThat(Checker.placement(cluster, Sketch.ints(0, 2, 0, NOWHERE))).isEmpty();
  }

  @Test
  void skew() {
    Cluster cluster = sketch.cluster(new Rule.Skew(ZONES, Sketch.bits(0), 1));

    assertThat(moving(cluster, 0, 3))
        .containsExactly(
            new Breach(
                "skew",
                0,
                "the spread of web would put zone 1 ahead of the emptiest zone by 2, where the most"
                    + " is 1"));
    assertThat(moving(cluster, 0, 1)).isEmpty();
  }

  @Test
  void coLocationHoldsForWhoArrivesAndWhoIsLeft() {
    Cluster cluster =
        sketch.cluster(new Rule.CoLocation(HOSTS, List.of(new Rule.Need(1, Sketch.ints(0)))));

    assertThat(moving(cluster, 2, 1))
        .containsExactly(new Breach("co-location", 2, "h1 would run db without web"));
    assertThat(moving(cluster, 0, 1))
        .containsExactly(new Breach("co-location", 0, "h0 would run db without web"));
    assertThat(moving(cluster, 2, 2)).isEmpty();
  }

  @Test
  void partnersMayMoveTogetherAtOnceButNotInAWave() {
    Cluster cluster =
        sketch.cluster(new Rule.CoLocation(HOSTS, List.of(new Rule.Need(1, Sketch.ints(0)))));

    assertThat(Checker.atOnce(cluster, Sketch.ints(1, 2, 1))).isEmpty();
    assertThat(rules(Checker.waves(cluster, List.of(new Move(1, 0, 0, 1), new Move(1, 2, 0, 1)))))
        .containsExactly("co-location");
  }

  @Test
  void aWaveMovesOneReplicaOfAService() {
    assertThat(Checker.waves(sketch.cluster(), List.of(new Move(1, 0, 0, 1), new Move(1, 1, 2, 3))))
        .extracting(Breach::detail)
        .containsExactly("wave 1 moves several replicas of web");
  }

  @Test
  void malformedMoves() {
    List<Move> moves =
        List.of(
            new Move(1, 0, 0, 0), new Move(2, 0, 0, 1), new Move(3, 1, 1, 3), new Move(4, 2, 0, 4));

    assertThat(Checker.waves(sketch.cluster(), moves))
        .extracting(Breach::detail)
        .containsExactly(
            "web-0 is sent to the host that it is on",
            "web-0 moves twice",
            "web-1 is not on the host that it should leave",
            "db-2 is sent to no known host");
  }

  @Test
  void aPlacementMovesAndRemovesNothingThatRuns() {
    assertThat(rules(Checker.placement(sketch.cluster(), Sketch.ints(1, 2, 0))))
        .containsExactly("pinned");
    assertThat(rules(Checker.placement(sketch.cluster(), Sketch.ints(NOWHERE, 2, 0))))
        .containsExactly("plan");
  }

  @Test
  void aPlannersOwnBreachIsAnError() {
    assertThatThrownBy(
            () -> Checker.require(Checker.placement(sketch.cluster(), Sketch.ints(1, 2, 0))))
        .hasMessage("The plan failed its check (pinned): web-0 may not move");
  }

  @Property(tries = 1500, seed = "1")
  void aWaveThatPassesIsLawfulWhicheverOfItsMovesHaveFinished(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0);
    int[] home = cluster.containers().host();
    List<Move> wave = new ArrayList<>();
    for (int container = 0; container < home.length; container++) {
      wave.add(new Move(1, container, home[container], random.below(cluster.hosts().count())));
      if (!Checker.waves(cluster, wave).isEmpty()) {
        wave.remove(wave.size() - 1);
      }
    }

    for (long finished = 0; finished < 1 << wave.size(); finished++) {
      int[] host = home.clone();
      BitSet.valueOf(new long[] {finished}).stream()
          .mapToObj(wave::get)
          .forEach(move -> host[move.container()] = move.to());
      assertThat(Checker.atOnce(cluster, host)).isEmpty();
    }
  }

  /** One move, which must get the same verdict as a wave and at once. */
  private static List<Breach> moving(Cluster cluster, int container, int to) {
    int[] host = cluster.containers().host().clone();
    List<Breach> breaches =
        Checker.waves(cluster, List.of(new Move(1, container, host[container], to)));
    host[container] = to;
    assertThat(Checker.atOnce(cluster, host)).isEqualTo(breaches);
    return breaches;
  }

  private static List<String> rules(List<Breach> breaches) {
    return breaches.stream().map(Breach::rule).distinct().toList();
  }
}
