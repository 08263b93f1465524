package dev.trimtab.algorithms.power.planning;

import static dev.trimtab.algorithms.power.model.Size.GIB;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.algorithms.plan.Evidence;
import dev.trimtab.algorithms.plan.Risk;
import dev.trimtab.algorithms.plan.Saving;
import dev.trimtab.algorithms.plan.Sequencing;
import dev.trimtab.algorithms.power.model.Fleet;
import dev.trimtab.algorithms.power.model.Vm;
import dev.trimtab.algorithms.power.moves.Move;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Turns moves into a plan's actions.
 *
 * @param draining the host that they empty, if they are a drain
 */
public record MigrationActions(Fleet fleet, List<Move> moves, Optional<String> draining) {
  /** A link of 10 Gbit/s copies this much in about half a minute, if none of it is rewritten. */
  private static final double MUCH_GIB = 32;

  /** What any migration of this VM puts at stake. */
  public static List<Risk> risks(Fleet fleet, Vm vm) {
    double gib = vm.size().memoryBytes() / GIB;
    Risk copy =
        new Risk(
            "GiB of memory to copy",
            gib,
            Risk.Measure.COUNT,
            gib > MUCH_GIB ? Risk.Level.MEDIUM : Risk.Level.LOW);
    return fleet.loadOf(vm).measured()
        ? List.of(copy)
        : List.of(
            copy,
            new Risk("VMs whose load is estimated", 1, Risk.Measure.COUNT, Risk.Level.MEDIUM));
  }

  /** Each is credited with what it removes after those before it. */
  List<Action<Berth>> all() {
    Excess before = new Excess(fleet);
    Excess excess = new Excess(fleet);
    List<Action<Berth>> actions = new ArrayList<>();
    for (Move move : moves) {
      Vm vm = move.vm();
      double lowered = excess.make(move);
      List<Risk> risks = new ArrayList<>(risks(fleet, vm));
      if (excess.of(move.to()) > 0) {
        risks.add(
            new Risk(
                "Hosts taken over their limit",
                1,
                Risk.Measure.COUNT,
                Risk.Level.HIGH,
                Optional.of(move.to())));
      }
      Berth from =
          new Berth(Optional.of(vm.id()), vm.host(), draining.isEmpty(), before.of(vm.host()) > 0);
      actions.add(
          new Action<>(
              new Change<>(vm.name(), from, Berth.of(vm, move.to())),
              move.why(),
              lowered == 0 ? List.of() : List.of(Excess.lowered(lowered, Saving.Basis.MODELLED)),
              from.hot() && draining.isEmpty(),
              Sequencing.IN_PLACE,
              Evidence.NONE.plus(risks)));
    }
    return actions;
  }
}
