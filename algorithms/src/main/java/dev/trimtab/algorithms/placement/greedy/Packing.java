package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.search.Layout;
import java.util.stream.IntStream;

/**
 * Places as many containers as it can. Worst fit spreads free room thin, and may leave no piece
 * that is large enough. So when CA-WFD strands some, this starts again by best fit and worst fit in
 * turn, and those that were stranded go earlier each time.
 */
public final class Packing {
  private static final int ROUNDS = 12;

  private Packing() {}

  /** The host of every container. */
  public static int[] fullest(Cluster cluster, int d) {
    int[] best = new Greedy(cluster).caWfd(d);
    if (unplaced(best).findAny().isEmpty() || !anyFitsAlone(cluster, best)) {
      return best;
    }
    int[] urgency = new int[best.length];
    for (int round = 0; round < ROUNDS && unplaced(best).findAny().isPresent(); round++) {
      int[] host = new Greedy(cluster).byUrgency(urgency, round % 2 == 0);
      unplaced(host).forEach(container -> urgency[container]++);
      if (unplaced(host).count() < unplaced(best).count()) {
        best = host;
      }
    }
    return best;
  }

  /** Whether a stranded container had room anywhere before the others came. */
  private static boolean anyFitsAlone(Cluster cluster, int[] host) {
    Layout layout = Layout.of(cluster);
    return unplaced(host)
        .filter(container -> !cluster.containers().pinned().get(container))
        .anyMatch(
            c -> IntStream.range(0, cluster.hosts().count()).anyMatch(h -> layout.fits(c, h)));
  }

  private static IntStream unplaced(int[] host) {
    return IntStream.range(0, host.length).filter(container -> host[container] == NOWHERE);
  }
}
