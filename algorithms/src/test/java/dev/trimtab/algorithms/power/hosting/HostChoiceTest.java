package dev.trimtab.algorithms.power.hosting;

import static dev.trimtab.algorithms.power.Rack.SMALL;
import static dev.trimtab.algorithms.power.Rack.day;
import static dev.trimtab.algorithms.power.Rack.in;
import static dev.trimtab.algorithms.power.Rack.only;
import static dev.trimtab.algorithms.power.Rack.plainVm;
import static dev.trimtab.algorithms.power.Rack.series;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.power.Rack;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.HostPower;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.VmLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostChoiceTest {
  private final Rack rack = new Rack();

  @Test
  void takesTheHostWithMostRoomUnderItsOwnLimit() {
    rack.host("low", 300)
        .host("roomy", new HostPower(2000, 900, OptionalDouble.empty(), false, Rack.CURVE));

    assertThat(choose(Needs.NONE))
        .isEqualTo(
            new Choice.Found(
                "roomy",
                20,
                920,
                "It adds about 20 W to roomy, which stays 1080 W under its limit of 2000 W at its"
                    + " peak."));
  }

  @Test
  void judgesByTheDaysPeakAndNotByOneWildReading() {
    rack.host("steady", 500).host("nightly", day(age -> age > 100 && age < 120 ? 700 : 250));
    assertThat(hosts(Needs.NONE, 1)).containsExactly("steady");

    rack.host("glitch", day(age -> age == 50 ? 5000 : 400));
    assertThat(hosts(Needs.NONE, 1)).containsExactly("glitch");
  }

  @Test
  void heedsAForecastOnlyIfItIsTrusted() {
    rack.host("a", 500)
        .host("doubted", new HostPower(800, 400, OptionalDouble.of(790), false, Rack.CURVE))
        .host("rising", new HostPower(800, 300, OptionalDouble.of(790), true, Rack.CURVE));

    assertThat(hosts(Needs.NONE, 1)).containsExactly("doubted");
  }

  @Test
  void countsTheHostsThatEachObstacleRulesOut() {
    rack.host("hot", 790).host("hotter", 900).unread("dark");
    rack.host("nightly", day(age -> age > 100 ? 790 : 250));
    rack.host("full", 200).free("full", new Size(256, 2, 0));
    rack.host("closed", 200).status("closed", Host.Status.DISABLED);
    rack.host("busy", 200)
        .vm(
            plainVm("big", "busy", new Size(200, 1, 0), Needs.NONE),
            new VmLoad(day(age -> 63), true));

    assertThat(choose(Needs.NONE).why())
        .isEqualTo(
            "No host fits: each of 2 hosts would be over its power limit; 1 host has too few idle"
                + " cores; 1 host has too little memory left; 1 host has unknown watts; 1 host is"
                + " disabled or down; 1 host would be over its power limit at its peak of the last"
                + " day.");
  }

  @Test
  void severalVmsFillTheRoomAndNoMore() {
    rack.host("a", 745).host("b", 770);

    assertThat(hosts(Needs.NONE, 4)).containsExactly("a", "a", "b", "none");
  }

  @Test
  void countsWhatOtherPlansWerePromised() {
    var bookings =
        new Bookings(rack.host("a", 300).host("b", 310).fleet(), VmMethod.DEFAULT.hostChoice());
    bookings.promise(SMALL, Needs.NONE, "a");
    bookings.promise(SMALL, Needs.NONE, "gone");

    assertThat(((Choice.Found) bookings.bookNew(SMALL, Needs.NONE)).host()).isEqualTo("b");
  }

  @Test
  void aNewVmIsExpectedToBeAsBusyAsTheOthers() {
    rack.host("a", 300).vm("busy", "a", 4);

    assertThat(((Choice.Found) choose(Needs.NONE)).wattsOn()).isEqualTo(40);
  }

  @Test
  void idleNewcomersDoNotPileOnTheCoolestHost() {
    var justBooted = new VmLoad(series(0.01), true);
    var idleForHours = new VmLoad(day(age -> 0.01).last(60), true);
    var unmeasured = new VmLoad(series(0.08), false);
    for (VmLoad idle : List.of(justBooted, idleForHours, unmeasured)) {
      Rack cloud = new Rack().host("a", 300).host("b", 303).host("c", 306);
      List<String> chosen = new ArrayList<>();
      for (int i = 0; i < 6; i++) {
        chosen.add(hosts(cloud, Needs.NONE, 1).get(0));
        cloud.vm(plainVm("vm" + i, chosen.get(i), SMALL, Needs.NONE), idle);
      }
      assertThat(chosen).containsExactly("a", "b", "c", "a", "b", "c");
    }
  }

  @Test
  void softGroupsComeBeforeRoomButNotBeforeTheLimit() {
    rack.host("a", 300).host("b", 770).vm("member", "b", 1, in(Group.Policy.SOFT_AFFINITY));

    assertThat(hosts(in(Group.Policy.SOFT_AFFINITY), 2)).containsExactly("b", "a");
    assertThat(
            hosts(new Rack().host("a", 300).host("b", 700), in(Group.Policy.SOFT_ANTI_AFFINITY), 3))
        .containsExactly("a", "b", "a");
  }

  @ParameterizedTest
  @EnumSource
  void everyMethodKeepsToGroupsZonesAndKnownHosts(VmMethod method) {
    Fleet fleet = rack.host("a", 300).host("b", 400).unread("dark").fleet();
    HostChoice choice = method.hostChoice();

    assertThat(names(choice.forNew(fleet, SMALL, in(Group.Policy.ANTI_AFFINITY), 3)))
        .containsExactly("a", "b", "none");
    assertThat(names(choice.forNew(fleet, SMALL, in(Group.Policy.AFFINITY), 3))).containsOnly("a");
    assertThat(names(choice.forNew(fleet, SMALL, only("b", "dark"), 2))).containsOnly("b");
  }

  private Choice choose(Needs needs) {
    return VmMethod.DEFAULT.hostChoice().forNew(rack.fleet(), SMALL, needs, 1).get(0);
  }

  private List<String> hosts(Needs needs, int count) {
    return hosts(rack, needs, count);
  }

  private static List<String> hosts(Rack cloud, Needs needs, int count) {
    return names(VmMethod.DEFAULT.hostChoice().forNew(cloud.fleet(), SMALL, needs, count));
  }

  private static List<String> names(List<Choice> choices) {
    return choices.stream()
        .map(choice -> choice instanceof Choice.Found found ? found.host() : "none")
        .toList();
  }
}
