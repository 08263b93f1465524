package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Change;
import dev.trimtab.connectors.store.Json;
import dev.trimtab.connectors.store.PlannedAction;
import dev.trimtab.delegates.loop.PlanKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers actions and cuts a planner's waves to size, the first one small. */
final class Waves {
  private Waves() {}

  static <A> List<PlannedAction> of(
      List<Action<A>> actions, PlanKind<?, A> kind, int firstWave, int waveSize) {
    List<Action<A>> ordered = new ArrayList<>(actions);
    ordered.sort(Comparator.comparingInt(action -> action.sequencing().wave()));
    List<PlannedAction> planned = new ArrayList<>();
    Map<String, Integer> numbers = new HashMap<>();
    int wave = 0;
    int room = 0;
    int plannersWave = 0;
    for (Action<A> action : ordered) {
      if (room == 0 || action.sequencing().wave() != plannersWave) {
        wave++;
        room = wave == 1 ? firstWave : waveSize;
        plannersWave = action.sequencing().wave();
      }
      room--;
      Change<A> change = action.change();
      int number = planned.size() + 1;
      planned.add(
          new PlannedAction(
              number,
              wave,
              prerequisites(action, numbers),
              change.target(),
              Json.write(change.before()),
              Json.write(change.after()),
              kind.describe(change.before()),
              kind.describe(change.after()),
              action.why(),
              action.grows(),
              action.sequencing().disrupts(),
              action.savings(),
              action.evidence()));
      if (numbers.put(change.target(), number) != null) {
        throw new IllegalStateException("The planner changes " + change.target() + " twice.");
      }
    }
    return planned;
  }

  private static List<Integer> prerequisites(Action<?> action, Map<String, Integer> earlier) {
    if (!earlier.keySet().containsAll(action.sequencing().prerequisites())) {
      throw new IllegalStateException(
          "The planner puts " + action.target() + " before one of its prerequisites.");
    }
    return action.sequencing().prerequisites().stream().map(earlier::get).toList();
  }
}
