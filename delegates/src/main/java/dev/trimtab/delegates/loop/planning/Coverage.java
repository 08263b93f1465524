package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.connectors.store.StandingBounds;
import dev.trimtab.delegates.loop.PlanKind;
import dev.trimtab.delegates.loop.StepSize;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A proposal's actions, divided by a standing approval's bounds. */
record Coverage<A>(List<Action<A>> within, List<Action<A>> outside) {
  /** In doubles, 1 - 700 / 1000 is a little over 0.3. */
  private static final double ROUNDING = 1e-9;

  /** {@code room} is how many more actions its rate allows. */
  static <A> Coverage<A> of(
      List<Action<A>> actions, PlanKind<?, A> kind, StandingBounds bounds, int room) {
    Set<String> linked = new HashSet<>();
    Set<String> covered = new HashSet<>();
    for (Action<A> action : actions) {
      if (!action.sequencing().prerequisites().isEmpty()) {
        linked.add(action.target());
        linked.addAll(action.sequencing().prerequisites());
      }
      StepSize size = kind.sizeOf(action.change());
      if (covered.size() < room
          && size.shrink() <= bounds.maxShrink() + ROUNDING
          && size.growth() <= bounds.maxGrowth() + ROUNDING) {
        covered.add(action.target());
      }
    }
    // Actions that depend on each other stay in one plan.
    if (!covered.containsAll(linked)) {
      covered.removeAll(linked);
    }
    return new Coverage<>(
        actions.stream().filter(action -> covered.contains(action.target())).toList(),
        actions.stream().filter(action -> !covered.contains(action.target())).toList());
  }
}
