package dev.trimtab.delegates.loop.planning;

import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shares a run's most actions among its parts: evenly, and what one leaves goes to the others. */
final class Shares {
  private Shares() {}

  /** Of 20, parts that want 2, 30 and 50 get 2, 9 and 9. Each keeps its most urgent. */
  static <K, A> Map<K, Proposal<A>> of(Map<K, Proposal<A>> wanted, int most) {
    List<Map.Entry<K, Proposal<A>>> modestFirst = new ArrayList<>(wanted.entrySet());
    modestFirst.sort(Comparator.comparingInt(part -> part.getValue().actions().size()));
    Map<K, Proposal<A>> granted = new LinkedHashMap<>(wanted);
    int left = most;
    int waiting = wanted.size();
    for (Map.Entry<K, Proposal<A>> part : modestFirst) {
      int share = Math.min(part.getValue().actions().size(), left / waiting);
      granted.put(part.getKey(), first(share, part.getValue(), most));
      left -= share;
      waiting--;
    }
    return granted;
  }

  private static <A> Proposal<A> first(int share, Proposal<A> wanted, int most) {
    List<Action<A>> actions = wanted.actions();
    List<Skip> skipped = new ArrayList<>(wanted.skipped());
    for (Action<A> action : actions.subList(share, actions.size())) {
      skipped.add(
          new Skip(
              action.target(),
              "The plan is full at %d of the run's %d actions. Held back: %s"
                  .formatted(share, most, action.why())));
    }
    return new Proposal<>(actions.subList(0, share), skipped, wanted.presenter());
  }
}
