package dev.trimtab.algorithms.power.planning;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.Facts;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Hold;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.algorithms.power.Rack;
import dev.trimtab.algorithms.power.model.Departure;
import dev.trimtab.algorithms.power.model.Needs;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.model.VmLoad;
import dev.trimtab.algorithms.power.moves.Move;
import dev.trimtab.algorithms.power.moves.Moves;
import dev.trimtab.algorithms.power.moves.Relief;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MigrationPlannerTest {
  /** The first VM of "hot" that may move goes to "cool", until the host is within its limit. */
  private static final Relief IN_ORDER =
      (fleet, leeway) -> {
        List<Move> moves = new ArrayList<>();
        double excess = requireNonNull(fleet.power().get("hot")).watts() - 800;
        for (Vm vm : fleet.inventory().vms()) {
          if (excess > 0 && leeway.whyStays(vm).isEmpty() && moves.size() < leeway.mostMoves()) {
            double watts = 10 * fleet.loadOf(vm).coresNow();
            moves.add(new Move(vm, "cool", watts, watts, "It is hot."));
            excess -= watts;
          }
        }
        return new Moves(moves, List.of());
      };

  private final Rack rack = new Rack().host("hot", 870).host("cool", 300).vm("a", "hot", 5);

  @Test
  void movesAreCreditedOnlyWithTheWattsOverTheLimit() {
    Proposal<Berth> plan = plan(rack.vm("b", "hot", 5));

    assertThat(plan.actions())
        .flatMap(Action::savings)
        .containsExactly(
            Excess.lowered(50, Saving.Basis.MODELLED), Excess.lowered(20, Saving.Basis.MODELLED));
    Figure alone = plan.presenter().of(Set.of("b")).figures().get(0);
    assertThat(List.of(alone.before(), alone.after())).containsExactly(70.0, 20.0);
  }

  @Test
  void aMoveThatOnlyShiftsTheHotSpotGainsNothingAndIsAHighRisk() {
    Action<Berth> move = plan(rack.host("cool", 800)).actions().get(0);

    assertThat(move.savings()).isEmpty();
    assertThat(move.evidence().level()).contains(Risk.Level.HIGH);
  }

  @Test
  void aCoolDownHoldsWhileOtherVmsSuffice() {
    assertThat(plan(rack.vm("b", "hot", 7), coolDown("a")).actions())
        .extracting(Action::target)
        .containsExactly("b");
  }

  @Test
  void aCoolDownGivesWayToAHostThatWouldStayHot() {
    List<Action<Berth>> actions = plan(rack.vm("b", "hot", 5), coolDown("a")).actions();

    assertThat(actions).extracting(Action::target).containsExactly("a", "b");
    assertThat(actions.get(0).why()).contains("cool-down is cut short");
  }

  @Test
  void noVmGoesStraightBackNorMovesAfterAFailure() {
    Departure lately = new Departure("cool", Rack.NOW.minusSeconds(600));
    rack.vm(
        Rack.plainVm("b", "hot", Rack.SMALL, Needs.NONE, lately), new VmLoad(Rack.series(9), true));
    Proposal<Berth> plan =
        plan(rack, coolDown("b"), new Hold("a", Rack.NOW.plusSeconds(60), "It failed", true));

    assertThat(plan.actions()).isEmpty();
    assertThat(plan.skipped().get(0).reason())
        .startsWith("It stays 70 W over its limit. Of its 2 running VMs, 2 may not move")
        .contains("It failed");
  }

  @Test
  void thePlanSaysWhatIsEstimatedUnknownAndLeftHot() {
    rack.unread("dark")
        .vm(Rack.plainVm("b", "hot", Rack.SMALL, Needs.NONE), new VmLoad(Rack.series(1), false));
    Proposal<Berth> plan = plan(rack);
    Overview shown = plan.presenter().of(Set.of("a", "b"));

    assertThat(shown.facts().get(0).rows())
        .flatMap(Facts.Fact::values)
        .containsExactly("Measured, but estimated from flavours for 1 of 2 running VMs.", "dark");
    assertThat(plan.actions().get(1).evidence().level()).contains(Risk.Level.MEDIUM);
    assertThat(shown.shortfalls().get(0).targets())
        .containsExactly(
            new Skip("hot", "It stays 10 W over its limit. It has no running VM left to move."));
  }

  private static Hold coolDown(String vm) {
    return Hold.coolDown(vm, Rack.NOW, LimitPolicy.DEFAULT);
  }

  private static Proposal<Berth> plan(Rack rack, Hold... holds) {
    Limits limits = new Limits(LimitPolicy.DEFAULT, Rack.NOW, List.of(holds));
    return new MigrationPlanner(IN_ORDER).plan(rack.fleet(), limits, Budget.DEFAULT);
  }
}
