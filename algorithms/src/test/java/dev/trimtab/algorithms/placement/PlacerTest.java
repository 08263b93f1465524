package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.sample.ClusterGenerator;
import dev.trimtab.algorithms.placement.sample.Size;
import dev.trimtab.algorithms.placement.search.Effort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlacerTest {
  private static final Effort NO_SEARCH = new Effort.Steps(0, 1);

  @Test
  void caWfdTakesTheLargestDominantDemandFirst() {
    // Against the largest host, 30 of 40 GiB is more than 6 of 10 cores.
    Cluster cluster =
        new Sketch()
            .hosts(1, 8, 32)
            .hosts(1, 10, 40)
            .waiting("a", 6, 1, 1)
            .waiting("b", 1, 30, 1)
            .cluster();

    assertThat(hosts(cluster, Method.CA_WFD, 1)).containsExactly(0, 1);
    assertThat(hosts(cluster, Method.C_C, 1)).containsExactly(1, 0);
  }

  @Test
  void caWfdPrefersPeersAmongTheDRoomiestHostsOnly() {
    Cluster cluster =
        new Sketch().hosts(3, 10, 10).run("a1", 1, 1, 1, 2, 2).waiting("a2", 1, 1, 1).cluster();

    assertThat(hosts(cluster, Method.CA_WFD, 1)).endsWith(0);
    assertThat(hosts(cluster, Method.CA_WFD, 2)).endsWith(1);
    assertThat(hosts(cluster, Method.CA_WFD, 3)).endsWith(2);
  }

  @Test
  void eachBaselineFollowsItsOwnMeasure() {
    // Free: h0 3 cores and 9 GiB in one container, h1 8 and 2 in two, h2 7 and 7 in three.
    Cluster cluster =
        new Sketch()
            .hosts(3, 10, 10)
            .run("a1", 7, 1, 0)
            .run("b", 1, 4, 1, 1)
            .run("a2", 1, 1, 2, 2, 2)
            .waiting("a3", 0.1, 2, 1)
            .cluster();

    assertThat(hosts(cluster, Method.CA_WFD, 1)).endsWith(2);
    assertThat(hosts(cluster, Method.WS_DP, 1)).endsWith(0);
    assertThat(hosts(cluster, Method.C_C, 1)).endsWith(1);
    assertThat(hosts(cluster, Method.HA, 1)).endsWith(1);
    assertThat(hosts(cluster, Method.ENF, 1)).endsWith(0);
    assertThat(hosts(cluster, Method.BINPACK, 1)).endsWith(0);
    assertThat(hosts(cluster, Method.KUBE, 1)).endsWith(2);
  }

  @Test
  void randomUsesEveryHostAboutEqually() {
    Cluster cluster = new Sketch().hosts(4, 1000, 1000).waiting("a", 1, 1, 1000).cluster();
    int[] count = new int[4];

    Arrays.stream(hosts(cluster, Method.RANDOM, 1)).forEach(host -> count[host]++);

    assertThat(Arrays.stream(count)).allMatch(held -> held > 200 && held < 300);
  }

  @ParameterizedTest
  @EnumSource
  void containersWaitForWhatTheyMustRunBeside(Method method) {
    Cluster cluster =
        new Sketch()
            .hosts(3, 10, 10)
            .waiting("a", 3, 3, 1)
            .waiting("b", 2, 2, 1)
            .waiting("c", 1, 1, 1)
            .cluster(
                new Rule.CoLocation(
                    Sketch.zones(0, 1, 2),
                    List.of(new Rule.Need(0, Sketch.ints(1)), new Rule.Need(1, Sketch.ints(2)))));

    int[] host = hosts(cluster, method, 2);

    assertThat(host).doesNotContain(NOWHERE).containsOnly(host[0]);
  }

  @ParameterizedTest
  @EnumSource
  void meetingAnothersNeedDoesNotExcuseAContainersOwn(Method method) {
    // a runs without the b that it needs, and b needs c, which fills the other host.
    Cluster cluster =
        new Sketch()
            .hosts(2, 4, 4)
            .run("a", 1, 1, 0)
            .waiting("b", 1, 1, 1)
            .run("c", 4, 4, 1)
            .cluster(
                new Rule.CoLocation(
                    Sketch.zones(0, 1),
                    List.of(new Rule.Need(0, Sketch.ints(1)), new Rule.Need(1, Sketch.ints(2)))));

    assertThat(hosts(cluster, method, 2)).containsExactly(0, NOWHERE, 1);
  }

  @Test
  void theDefaultPlacesWhatCaWfdStrands() {
    // Only 3 + 3 and 2 + 2 + 2 fill two hosts of 6.
    Cluster cluster =
        new Sketch().hosts(2, 6, 6).waiting("a", 3, 3, 2).waiting("b", 2, 2, 3).cluster();

    assertThat(hosts(cluster, Method.CA_WFD, 1)).containsOnlyOnce(NOWHERE);
    assertThat(hosts(cluster, Method.DEFAULT, 1)).doesNotContain(NOWHERE);
  }

  @Test
  void theDefaultKeepsTheOnlyHostOfAChoosyContainerForIt() {
    Rule onlyFirst =
        new Rule.Eligibility(
            List.of(List.of(), List.of(new Rule.Filter("its selector", Sketch.bits(0)))));
    Cluster cluster =
        new Sketch().hosts(2, 4, 4).waiting("a", 4, 4, 1).waiting("b", 1, 1, 1).cluster(onlyFirst);

    assertThat(hosts(cluster, Method.CA_WFD, 2)).containsExactly(0, NOWHERE);
    assertThat(hosts(cluster, Method.DEFAULT, 2)).containsExactly(1, 0);
  }

  @Test
  void theDefaultPutsWhatAContainerNeedsOnAHostThatCanTakeBoth() {
    // Only the last host has the memory for a, and the others have more room for b and c.
    Cluster cluster =
        new Sketch()
            .hosts(3, 100, 8)
            .hosts(1, 4, 12)
            .waiting("a", 1, 9, 1)
            .waiting("b", 1, 1, 1)
            .waiting("c", 1, 1, 1)
            .cluster(
                new Rule.CoLocation(
                    Sketch.zones(0, 1, 2, 3),
                    List.of(new Rule.Need(0, Sketch.ints(1)), new Rule.Need(1, Sketch.ints(2)))));

    assertThat(hosts(cluster, Method.CA_WFD, 2)).startsWith(NOWHERE);
    assertThat(hosts(cluster, Method.DEFAULT, 2)).containsExactly(3, 3, 3);
  }

  @Test
  void theDefaultMakesRoomBesideANewContainerForAllThatNeedIt() {
    Cluster cluster =
        new Sketch()
            .hosts(3, 10, 10)
            .waiting("a", 4, 4, 1)
            .waiting("b", 1, 1, 1)
            .waiting("c", 2.5, 2, 1)
            .waiting("d", 3, 3, 6)
            .cluster(
                new Rule.CoLocation(
                    Sketch.zones(0, 1, 2),
                    List.of(new Rule.Need(0, Sketch.ints(1)), new Rule.Need(2, Sketch.ints(1)))));

    assertThat(hosts(cluster, Method.CA_WFD, 1)).contains(NOWHERE);
    assertThat(hosts(cluster, Method.DEFAULT, 1)).doesNotContain(NOWHERE);
  }

  @Test
  void roomIsDeductedAsContainersArePlaced() {
    Cluster cluster = new Sketch().hosts(1, 4, 8).waiting("web", 2.5, 1, 10).cluster();

    assertThat(Placer.place(cluster, Sketch.STEPS).unplaced())
        .hasSize(9)
        .extracting(Refusal::reason)
        .containsOnly(
            "No host can take it: 1 host has too little cpu"
                + " (it needs 2.5 cores, and the most free is 1.5 cores, on h0).");
  }

  @Test
  void aReasonCountsEachHostUnderTheFirstRuleThatItFails() {
    Cluster cluster =
        new Sketch()
            .hosts(4, 4, 8)
            .hosts(1, 4, 1)
            .hosts(1, 4, 3)
            .run("web", 1, 4, 2, 3, NOWHERE)
            .cluster(
                new Rule.Conflict(Sketch.ints(1)),
                new Rule.Eligibility(
                    List.of(
                        List.of(new Rule.Filter("its node selector", Sketch.bits(2, 3, 4, 5))))));

    Placement placement =
        Placer.place(cluster.with(cluster.hosts().closing(Sketch.bits(0))), Sketch.STEPS);

    assertThat(placement.unplaced())
        .containsExactly(
            new Refusal(
                2,
                "No host can take it: 1 host is closed; 1 host is ruled out by its node selector;"
                    + " 2 hosts have too little memory (it needs 4 GiB, and the most free is 3 GiB,"
                    + " on h5); 2 hosts are ruled out by the conflict rule (h2 would run 2 replicas"
                    + " of web, where the most is 1)."));
  }

  @Test
  void servicesOfOneSizeKeepTheirOwnReasons() {
    Rule.Filter nowhere = new Rule.Filter("its selector", new BitSet());
    Cluster cluster =
        new Sketch()
            .hosts(1, 8, 8)
            .run("a", 1, 1, 0, NOWHERE)
            .run("b", 1, 1, 0, NOWHERE)
            .waiting("c", 1, 1, 1)
            .cluster(
                new Rule.Conflict(Sketch.ints(1, 1, 1)),
                new Rule.Eligibility(List.of(List.of(), List.of(), List.of(nowhere))));

    assertThat(Placer.place(cluster, NO_SEARCH).unplaced())
        .extracting(Refusal::reason)
        .satisfiesExactly(
            a -> assertThat(a).contains("2 replicas of a"),
            b -> assertThat(b).contains("2 replicas of b"),
            c -> assertThat(c).contains("its selector"));
  }

  @ParameterizedTest
  @EnumSource
  void aClusterWithoutHostsPlacesNothing(Method method) {
    Cluster cluster = new Sketch().waiting("a", 1, 1, 1).cluster();

    assertThat(Placer.place(cluster, method, 2, Sketch.STEPS).unplaced())
        .containsExactly(new Refusal(0, "The cluster has no host."));
  }

  @Test
  void dMustBePositive() {
    assertThatThrownBy(() -> hosts(new Sketch().cluster(), Method.CA_WFD, 0))
        .hasMessage("d must be at least 1, got 0");
  }

  @Property(tries = 400, seed = "1")
  void everyMethodIsLawfulAndStrandsOnlyWhatFitsNowhere(@ForAll long seed, @ForAll Method method) {
    Cluster cluster = new RandomClusters(seed).cluster(0.5);

    Placement placement = Placer.place(cluster, method, 2, NO_SEARCH);

    assertThat(Checker.placement(cluster, placement.host())).isEmpty();
    Cluster placed = cluster.arranged(placement.host());
    for (Refusal refusal : placement.unplaced()) {
      for (int host = 0; host < cluster.hosts().count(); host++) {
        int[] with = placement.host().clone();
        with[refusal.container()] = host;
        assertThat(Sketch.isOverfilled(placed, host) || !Checker.placement(placed, with).isEmpty())
            .isTrue();
      }
    }
  }

  @Property(tries = 5, seed = "4")
  void theDefaultFillsHostsThatHaveATenthToSpare(@ForAll long seed) {
    Cluster known = ClusterGenerator.generate(new Size(20, 150, 0, 3), seed);
    int[] solution = known.containers().host();
    long[][] capacity =
        Arrays.stream(Costs.used(known, solution))
            .map(used -> Arrays.stream(used).map(amount -> amount * 11 / 10).toArray())
            .toArray(long[][]::new);
    Cluster cluster =
        known
            .with(new Hosts(known.hosts().names(), capacity, new BitSet()))
            .arranged(Arrays.stream(solution).map(host -> NOWHERE).toArray());

    assertThat(hosts(cluster, Method.CA_WFD, 2)).contains(NOWHERE);
    assertThat(hosts(cluster, Method.DEFAULT, 2)).doesNotContain(NOWHERE);
  }

  @Property(tries = 300, seed = "2")
  void makingRoomIsLawfulAndPlacesAtLeastAsManyAsCaWfd(@ForAll long seed) {
    Cluster cluster = new RandomClusters(seed).cluster(0.7);

    assertThat(Placer.place(cluster, NO_SEARCH).unplaced())
        .hasSizeLessThanOrEqualTo(
            Placer.place(cluster, Method.CA_WFD, 2, Sketch.STEPS).unplaced().size());
  }

  @Property(tries = 50, seed = "3")
  void aStepBudgetRepeatsExactly(@ForAll long seed, @ForAll Method method) {
    Cluster cluster = new RandomClusters(seed).cluster(0.7);

    assertThat(hosts(cluster, method, 2)).isEqualTo(hosts(cluster, method, 2));
  }

  private static int[] hosts(Cluster cluster, Method method, int d) {
    return Placer.place(cluster, method, d, Sketch.STEPS).host();
  }
}
