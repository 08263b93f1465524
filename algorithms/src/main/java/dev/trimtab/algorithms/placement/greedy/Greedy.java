package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import dev.trimtab.algorithms.placement.model.Cluster;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntToDoubleFunction;

/**
 * Each method fills one cluster, once, and returns the host of every container. CA-WFD and its
 * variants take the largest first; the others take them as they come.
 */
public final class Greedy {
  private final Site site;

  public Greedy(Cluster cluster) {
    site = new Site(cluster);
  }

  public int[] caWfd(int d) {
    return fill(falling(site::dominantDemand), Ranking.byHost(site, site::freeRoom, d));
  }

  public int[] wsDp(int d) {
    return fill(falling(site::summedDemand), Ranking.byPair(site, site::alignment, d));
  }

  public int[] cpuOnly(int d) {
    return fill(
        falling(container -> (double) site.demand(container)[site.cpu()]),
        Ranking.byHost(site, host -> (double) site.free(host, site.cpu()), d));
  }

  public int[] random(long seed) {
    return fill(site.waiting().toArray(), new Lottery(site, seed));
  }

  public int[] fewestPeers() {
    return fill(
        site.waiting().toArray(),
        Ranking.byPair(site, (container, host) -> -site.peers(container, host), 1));
  }

  public int[] emptiestFirst() {
    return fill(site.waiting().toArray(), Ranking.byHost(site, host -> -site.held(host), 1));
  }

  public int[] binpack() {
    return fill(
        site.waiting().toArray(),
        Ranking.byHost(site, host -> (double) -site.free(host, site.cpu()), 1));
  }

  public int[] kube(long seed) {
    return fill(site.waiting().toArray(), new KubeScores(site, seed));
  }

  /** CA-WFD, after those that must run beside other new ones have been seated with them. */
  int[] partiesFirst(int d) {
    Arrays.stream(falling(site::dominantDemand)).forEach(new Parties(site)::seat);
    return caWfd(d);
  }

  /** The largest first, each onto the host with the least room. */
  int[] bestFit() {
    return fill(
        falling(site::dominantDemand), Ranking.byHost(site, host -> -site.freeRoom(host), 1));
  }

  /** Ties keep a service's replicas together. */
  private int[] falling(IntToDoubleFunction size) {
    record Sized(int container, double size, int service) {}
    return site.waiting()
        .mapToObj(c -> new Sized(c, -size.applyAsDouble(c), site.service(c)))
        .sorted(Comparator.comparingDouble(Sized::size).thenComparingInt(Sized::service))
        .mapToInt(Sized::container)
        .toArray();
  }

  /** Those that are refused get further passes, since what they need may have come after them. */
  private int[] fill(int[] order, Chooser chooser) {
    int[] waiting = order;
    int before;
    do {
      before = waiting.length;
      IntArrayList deferred = new IntArrayList();
      for (int container : waiting) {
        int host = chooser.choose(container);
        if (host == NOWHERE) {
          deferred.add(container);
        } else {
          site.place(container, host);
        }
      }
      waiting = deferred.toArray();
    } while (waiting.length > 0 && waiting.length < before);
    return site.placed();
  }
}
