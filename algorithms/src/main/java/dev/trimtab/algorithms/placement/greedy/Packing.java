package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * Places as many containers as it can. Worst fit spreads free room thin, and may leave no piece
 * that is large enough. So when CA-WFD strands some, this shifts other new ones to make room.
 */
public final class Packing {
  private Packing() {}

  /** The host of every container. */
  public static int[] fullest(Cluster cluster, int d, BooleanSupplier inTime) {
    int[] spread = new Greedy(cluster).caWfd(d);
    if (stranded(cluster, spread) > 0
        && cluster.rules().stream().anyMatch(Rule.CoLocation.class::isInstance)) {
      spread = fuller(cluster, spread, new Greedy(cluster).partiesFirst(d));
    }
    if (stranded(cluster, spread) == 0) {
      return spread;
    }
    int[] shifted = shifted(cluster, spread, inTime);
    if (stranded(cluster, shifted) == 0) {
      return shifted;
    }
    // Best fit needs no shifting, which some rules forbid.
    return fuller(cluster, shifted, new Greedy(cluster).bestFit());
  }

  private static int[] fuller(Cluster cluster, int[] first, int[] second) {
    return stranded(cluster, second) < stranded(cluster, first) ? second : first;
  }

  /** It spends nothing on those that no host would take even before the others came. */
  private static int[] shifted(Cluster cluster, int[] start, BooleanSupplier inTime) {
    Site site = new Site(cluster);
    HostTree room = new HostTree(site);
    room.rankAll(site::freeRoom);
    int[] hopeful =
        site.waiting()
            .filter(
                c -> start[c] != NOWHERE || (room.anyHasRoom(site.demand(c)) && mayFit(site, c)))
            .toArray();
    Arrays.stream(hopeful).filter(c -> start[c] != NOWHERE).forEach(c -> site.place(c, start[c]));
    return new Ejection(site, hopeful).fullest(inTime);
  }

  /** What it needs beside it may be among the others. */
  private static boolean mayFit(Site site, int container) {
    return !site.needs(container).isEmpty()
        || IntStream.range(0, site.hosts()).anyMatch(host -> site.admits(container, host));
  }

  private static long stranded(Cluster cluster, int[] host) {
    return IntStream.range(0, host.length)
        .filter(c -> host[c] == NOWHERE && !cluster.containers().pinned().get(c))
        .count();
  }
}
