package dev.trimtab.algorithms.placement.waves;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.search.Layout;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Leads to a given arrangement. On full hosts, moves taken as they come soon wait for each other in
 * a circle. So those that make way for others go first, and equal replicas trade destinations.
 */
final class TargetRoute implements Route {
  /** Whether a move may join the open wave. */
  interface Permit {
    boolean allows(int container, int to);
  }

  /** Containers that no rule or cost tells apart. */
  private record Kind(int service, List<Long> demand) {}

  /** Sorting again only when this share is left keeps the work linear, however many the waves. */
  private static final double SORT_AGAIN = 0.9;

  private final int[] home;
  private final int[] target;
  private final Layout layout;
  private final Permit permit;

  /** By container, those of its kind that have yet to move. */
  private final Map<Integer, Set<Integer>> kindOf = new HashMap<>();

  /** Kinds, by their first container, that have looked for a trade in the open wave. */
  private final Set<Integer> asked = new HashSet<>();

  private int sorted = Integer.MAX_VALUE;

  TargetRoute(Containers all, int[] movers, int[] target, Layout layout, Permit permit) {
    this.target = target.clone();
    this.layout = layout;
    this.permit = permit;
    home = all.host();
    Map<Kind, Set<Integer>> kinds = new HashMap<>();
    for (int container : movers) {
      List<Long> demand = Arrays.stream(all.demand()[container]).boxed().toList();
      Set<Integer> kind =
          kinds.computeIfAbsent(
              new Kind(all.service()[container], demand), absent -> new LinkedHashSet<>());
      kind.add(container);
      kindOf.put(container, kind);
    }
  }

  @Override
  public int[] open(int[] pending) {
    asked.clear();
    if (pending.length > SORT_AGAIN * sorted) {
      return pending;
    }
    sorted = pending.length;
    IntIntHashMap waitingFor = new IntIntHashMap();
    for (int container : pending) {
      waitingFor.addTo(target[container], layout.admits(container, target[container]) ? 0 : 1);
    }
    return Arrays.stream(pending)
        .boxed()
        .sorted(Comparator.comparingInt(container -> -waitingFor.get(home[container])))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  @Override
  public int destination(int container) {
    Set<Integer> kind = Objects.requireNonNull(kindOf.get(container));
    if (!permit.allows(container, target[container]) && !trade(container, kind)) {
      return NOWHERE;
    }
    kind.remove(container);
    return target[container];
  }

  private boolean trade(int container, Set<Integer> kind) {
    if (!asked.add(kind.iterator().next())) {
      return false;
    }
    int own = target[container];
    for (int other : kind) {
      if (own != home[other] && permit.allows(container, target[other])) {
        target[container] = target[other];
        target[other] = own;
        return true;
      }
    }
    return false;
  }
}
