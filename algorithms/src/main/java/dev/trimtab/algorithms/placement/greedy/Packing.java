package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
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
    if (stranded(cluster, spread) == 0) {
      return spread;
    }
    int[] shifted = shifted(cluster, spread, inTime);
    if (stranded(cluster, shifted) == 0) {
      return shifted;
    }
    // Best fit needs no shifting, which some rules forbid.
    int[] tight = new Greedy(cluster).bestFit();
    return stranded(cluster, tight) < stranded(cluster, shifted) ? tight : shifted;
  }

  /** It spends nothing on those that no host would take even before the others came. */
  private static int[] shifted(Cluster cluster, int[] start, BooleanSupplier inTime) {
    Site site = new Site(cluster);
    int[] hopeful =
        site.waiting()
            .filter(
                c ->
                    start[c] != NOWHERE
                        || IntStream.range(0, site.hosts()).anyMatch(host -> site.admits(c, host)))
            .toArray();
    Arrays.stream(hopeful).filter(c -> start[c] != NOWHERE).forEach(c -> site.place(c, start[c]));
    return new Ejection(site, hopeful).fullest(inTime);
  }

  private static long stranded(Cluster cluster, int[] host) {
    return IntStream.range(0, host.length)
        .filter(c -> host[c] == NOWHERE && !cluster.containers().pinned().get(c))
        .count();
  }
}
