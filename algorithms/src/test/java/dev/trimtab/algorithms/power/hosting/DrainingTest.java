package dev.trimtab.algorithms.power.hosting;

import static dev.trimtab.algorithms.power.Rack.FREE;
import static dev.trimtab.algorithms.power.Rack.SMALL;
import static dev.trimtab.algorithms.power.Rack.day;
import static dev.trimtab.algorithms.power.Rack.in;
import static dev.trimtab.algorithms.power.Rack.only;
import static dev.trimtab.algorithms.power.Rack.plainVm;
import static dev.trimtab.algorithms.power.Rack.routes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.Rack;
import dev.trimtab.algorithms.power.VmMethod;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Group;
import dev.trimtab.algorithms.power.model.Host;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Size;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.power.moves.Leeway;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrainingTest {
  private final Rack rack = new Rack().host("old", 600);
  private final Draining draining = new Draining("old", VmMethod.DEFAULT.hostChoice());

  @Test
  void theVmWithFewestHostsChoosesFirst() {
    rack.host("a", 200).free("a", SMALL).host("b", 500);
    rack.vm("busy", "old", 4).vm("picky", "old", 1, only("a", "old")).vm("other", "b", 1);

    assertThat(routes(draining.moves(rack.fleet(), FREE))).containsExactly("picky>a", "busy>b");
  }

  @Test
  void ignoresCoolDownsAndSaysWhyEachOtherVmStays() {
    var fixed =
        new Vm(
            "gpu", "gpu", "old", SMALL, Needs.NONE, true, Optional.of("It opted out."), List.of());
    rack.host("a", 750).vm(fixed, new VmLoad(day(age -> 1), true));
    rack.vm("first", "old", 4).vm("second", "old", 3).vm("third", "old", 0.5);

    Moves moves = draining.moves(rack.fleet(), new Leeway(1, Map.of("first", "It just moved.")));

    assertThat(routes(moves)).containsExactly("first>a");
    assertThat(moves.skipped())
        .containsExactly(
            new Skip("gpu", "It opted out."),
            new Skip("second", "No host fits: 1 host would be over its power limit."),
            new Skip("third", Draining.LATER));
  }

  @Test
  void keepsAVmFromAHostThatPeaksWithIt() {
    rack.host("together", day(age -> age > 200 ? 600 : 200))
        .host("apart", day(age -> age < 100 ? 620 : 200));
    rack.vm(
        plainVm("nightly", "old", SMALL, Needs.NONE),
        new VmLoad(day(age -> age > 200 ? 4 : 0.1), true));

    assertThat(routes(draining.moves(rack.fleet(), FREE))).containsExactly("nightly>apart");
  }

  @Test
  void anAffinityGroupIsNotTornApart() {
    rack.host("a", 200)
        .vm("x", "old", 1, in(Group.Policy.AFFINITY))
        .vm("y", "old", 1, in(Group.Policy.AFFINITY));

    assertThat(draining.moves(rack.fleet(), FREE).skipped())
        .extracting(Skip::reason)
        .hasSize(2)
        .containsOnly("No host fits: 1 host would break its server group.");
  }

  @Test
  void drainsAHostWhoseMeterIsDeadButNotOneThatIsDown() {
    Rack dark = new Rack().unread("old").host("a", 200).vm("x", "old", 3);
    assertThat(draining.moves(dark.fleet(), FREE).moves())
        .extracting(Move::to, Move::wattsOff, Move::wattsOn)
        .containsExactly(tuple("a", 30.0, 30.0));

    Moves down = draining.moves(dark.status("old", Host.Status.DOWN).fleet(), FREE);
    assertThat(down.moves()).isEmpty();
    assertThat(down.skipped()).singleElement().asString().contains("Evacuate");
  }

  @Test
  void accountsForEveryVmAndNeverOverfillsAHost() {
    var random = new SplittableRandom(1);
    for (int run = 0; run < 100; run++) {
      Rack cloud = new Rack().host("old", 700);
      for (int host = 0; host < 4; host++) {
        cloud
            .host("h" + host, random.nextInt(650, 850))
            .free("h" + host, new Size(256, 4 * random.nextInt(6), 0));
      }
      IntStream.range(0, 12).forEach(vm -> cloud.vm("vm" + vm, "old", 4 * random.nextDouble()));
      Fleet fleet = cloud.fleet();

      Moves moves = draining.moves(fleet, FREE);

      assertThat(moves.moves().size() + moves.skipped().size()).isEqualTo(12);
      for (Host host : fleet.inventory().hosts()) {
        List<Move> come =
            moves.moves().stream().filter(move -> move.to().equals(host.name())).toList();
        double cores = come.stream().mapToDouble(move -> fleet.loadOf(move.vm()).coresNow()).sum();
        assertThat(4.0 * come.size()).isLessThanOrEqualTo(host.capacity().memoryBytes());
        assertThat(10 * cores)
            .isLessThanOrEqualTo(Math.max(0, 800 - fleet.power().get(host.name()).watts()));
      }
    }
  }
}
