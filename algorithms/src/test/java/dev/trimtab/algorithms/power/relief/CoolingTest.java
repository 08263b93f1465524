package dev.trimtab.algorithms.power.relief;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CoolingTest {
  private static final Optional<String> OPTED_OUT = Optional.of("It opted out.");

  @Test
  void aCalmCloudIsLeftAloneHoweverUneven() {
    Cloud cloud = new Cloud("a", "b");
    cloud.steady("one", "a", 30);
    cloud.steady("two", "a", 24);

    assertThat(moves(cloud)).isEmpty();
  }

  @Test
  void oneMoveThatIsEnoughBeatsSeveralSmallOnes() {
    Cloud cloud = new Cloud("a", "b");
    cloud.steady("fixed", "a", 40).whyFixed = OPTED_OUT;
    cloud.steady("large", "a", 18);
    List.of("x", "y", "z").forEach(name -> cloud.steady(name, "a", 4));

    assertThat(plan(cloud, 200))
        .singleElement()
        .satisfies(
            move -> {
              assertThat(move.wattsOff()).isEqualTo(180);
              assertThat(move.why())
                  .isEqualTo(
                      "a draws 900 W, over its limit of 800 W, and this VM takes about 180 W off"
                          + " it. b then draws about 380 W of 800 W.");
            });
  }

  @Test
  void aHotHostIsCooledFurtherThanACalmOneWouldBe() {
    Cloud cloud = new Cloud("a", "b");
    cloud.steady("fixed", "a", 54).whyFixed = OPTED_OUT;
    cloud.steady("small", "a", 3.8);
    assertThat(moves(cloud)).isEmpty();

    cloud.steady("large", "a", 20);
    assertThat(moves(cloud)).containsExactly("large>b", "small>b");
  }

  @Test
  void ofTwoThatAreEnoughTheOneWithLessMemoryMoves() {
    Cloud cloud = new Cloud("a", "b");
    cloud.steady("fixed", "a", 30).whyFixed = OPTED_OUT;
    cloud.steady("heavy", "a", 20).gibibytes = 64;
    cloud.steady("light", "a", 15).gibibytes = 2;

    assertThat(moves(cloud)).containsExactly("light>b");
  }

  @Test
  void aTrustedForecastCoolsAHostThatIsStillUnderItsLimit() {
    Cloud cloud = new Cloud("a", "b");
    cloud.steady("fixed", "a", 40).whyFixed = OPTED_OUT;
    cloud.steady("vm", "a", 12);
    cloud.trustedForecasts.put("a", 830.0);

    assertThat(plan(cloud, 200))
        .singleElement()
        .extracting(Move::why)
        .asString()
        .startsWith("a is forecast to draw 830 W");
  }

  @Test
  void vmsThatPeakTogetherArePartedWhileIdle() {
    Cloud cloud = new Cloud("a", "b", "c");
    cloud.vm("day-1", "a", CoolingTest::byDay).whyFixed = OPTED_OUT;
    cloud.vm("day-2", "a", CoolingTest::byDay);
    cloud.vm("day-3", "b", CoolingTest::byDay);
    cloud.vm("night", "c", CoolingTest::byNight);
    cloud.steady("steady", "c", 10);

    assertThat(moves(cloud)).containsExactly("day-2>c");
  }

  @Test
  void vmsThatPeakInTurnStayTogether() {
    Cloud cloud = new Cloud("a", "b");
    cloud.vm("day", "a", CoolingTest::byDay);
    cloud.vm("night", "a", CoolingTest::byNight);

    assertThat(moves(cloud)).isEmpty();
  }

  @Test
  void theHotSpotIsNotMovedToAnotherHost() {
    Cloud cloud = hot("b");
    cloud.steady("resident", "b", 45).whyFixed = OPTED_OUT;

    assertThat(moves(cloud)).isEmpty();
  }

  @Test
  void aVmReturnsToAHostOnlyAfterADay() {
    for (int hours : new int[] {23, 25}) {
      Cloud cloud = new Cloud("a", "b");
      cloud.steady("fixed", "a", 45).whyFixed = OPTED_OUT;
      cloud.steady("vm", "a", 20).departures =
          List.of(new Departure("b", Cloud.NOW.minus(Duration.ofHours(hours))));

      assertThat(moves(cloud)).hasSize(hours > 24 ? 1 : 0);
    }
  }

  @Test
  void hostsThatAreDisabledUnreadOrFullAreNoTargets() {
    Cloud cloud = hot("disabled", "unread", "full", "busy");
    cloud.statuses.put("disabled", Host.Status.DISABLED);
    cloud.unknown.put("unread", "Its BMC does not answer.");
    cloud.steady("tenant", "full", 1).gibibytes = 254;
    cloud.steady("resident", "busy", 30);

    assertThat(moves(cloud)).containsExactly("vm>busy");
  }

  @Test
  void aDisabledHostIsStillCooled() {
    Cloud cloud = hot("b");
    cloud.statuses.put("a", Host.Status.DISABLED);

    assertThat(moves(cloud)).containsExactly("vm>b");
  }

  @Test
  void zonesAndServerGroupsDecideTheTarget() {
    for (Group.Policy policy :
        List.of(Group.Policy.ANTI_AFFINITY, Group.Policy.SOFT_ANTI_AFFINITY)) {
      Optional<Group> apart = Optional.of(new Group("g", policy, 1));
      Cloud cloud = new Cloud("a", "elsewhere", "sibling", "busy");
      cloud.steady("fixed", "a", 45).whyFixed = OPTED_OUT;
      cloud.steady("vm", "a", 20).needs =
          new Needs(Optional.of(Set.of("a", "sibling", "busy")), apart);
      cloud.steady("twin", "sibling", 1).needs = new Needs(Optional.empty(), apart);
      cloud.steady("resident", "busy", 30);

      assertThat(moves(cloud)).containsExactly("vm>busy");
    }
  }

  @Test
  void roomIsMadeForAVmThatFitsNowhere() {
    Cloud cloud = new Cloud("a", "b", "c");
    cloud.steady("fixed", "a", 35).whyFixed = OPTED_OUT;
    cloud.steady("stuck", "a", 40);
    cloud.steady("small", "b", 15);
    cloud.steady("base", "b", 10).whyFixed = OPTED_OUT;
    cloud.steady("resident", "c", 30).whyFixed = OPTED_OUT;

    assertThat(moves(cloud)).containsExactly("small>c");
    assertThat(plan(cloud, 200).get(0).why()).contains("stuck fits nowhere", "room on b");
  }

  @Test
  void aShortPlanCoolsHotHostsBeforeItPreventsPeaks() {
    Cloud cloud = hot("b", "c", "d");
    cloud.vm("day-1", "b", age -> 1.5 * byDay(age));
    cloud.vm("day-2", "b", age -> 1.5 * byDay(age));

    assertThat(plan(cloud, 200)).hasSize(2);
    assertThat(plan(cloud, 1)).singleElement().extracting(move -> move.vm().name()).isEqualTo("vm");
  }

  private static double byDay(int age) {
    return age % 288 >= 100 && age % 288 < 170 ? 35 : 1;
  }

  private static double byNight(int age) {
    return byDay(age + 198);
  }

  /** Host a draws 850 W, of which 200 W can move. */
  private static Cloud hot(String... others) {
    String[] hosts = Arrays.copyOf(others, others.length + 1);
    hosts[others.length] = "a";
    Cloud cloud = new Cloud(hosts);
    cloud.steady("fixed", "a", 45).whyFixed = OPTED_OUT;
    cloud.steady("vm", "a", 20);
    return cloud;
  }

  private static List<Move> plan(Cloud cloud, int mostMoves) {
    return new Cooling().moves(cloud.fleet(), new Leeway(mostMoves, Map.of())).moves();
  }

  private static List<String> moves(Cloud cloud) {
    return plan(cloud, 200).stream().map(move -> move.vm().name() + ">" + move.to()).toList();
  }
}
