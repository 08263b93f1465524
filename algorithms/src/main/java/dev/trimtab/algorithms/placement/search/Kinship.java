package dev.trimtab.algorithms.placement.search;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.terms.Lists;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Which containers are worth trying together. Shared by a search's lanes. */
final class Kinship {
  /** How many ranks apart two containers of similar size may be. */
  private static final int SIMILAR = 20;

  private final int[] service;
  private final int[] app;
  private final int[] bySize;
  private final int[] rank;

  /** Half go to all containers alike and half by size, since the large ones are hard to place. */
  private final int[] tickets;

  private final int[][] ofService;
  private final int[][] ofApp;
  private final int[][] ofHome;

  Kinship(Terrain terrain) {
    Cluster cluster = terrain.problem.cluster();
    service = cluster.containers().service();
    app = Arrays.stream(service).map(own -> cluster.services().app()[own]).toArray();
    double[] size = sizes(terrain);
    bySize =
        Arrays.stream(terrain.movable)
            .boxed()
            .sorted(Comparator.comparingDouble(c -> size[c]))
            .mapToInt(c -> c)
            .toArray();
    rank = new int[terrain.nobody];
    IntStream.range(0, bySize.length).forEach(i -> rank[bySize[i]] = i);
    tickets =
        Arrays.stream(bySize)
            .flatMap(c -> IntStream.generate(() -> c).limit(Math.round(2 * (1 + size[c]))))
            .toArray();
    ofService = Lists.grouped(Arrays.stream(terrain.movable), service, cluster.services().count());
    ofHome = Lists.grouped(Arrays.stream(terrain.movable), terrain.home, cluster.hosts().count());
    ofApp = Lists.grouped(terrain.placed(), app, cluster.services().appNames().size());
  }

  int any(Dice dice) {
    return dice.among(tickets);
  }

  int ofSimilarSize(int container, Dice dice) {
    int index = rank[container] + dice.below(2 * SIMILAR + 1) - SIMILAR;
    return bySize[Math.max(0, Math.min(bySize.length - 1, index))];
  }

  /** The replicas of its service that can move. */
  int[] siblings(int container) {
    return ofService[service[container]];
  }

  /** The placed containers of its application, even those that cannot move. */
  int[] peers(int container) {
    return ofApp[app[container]];
  }

  /** Those that the cluster has on the host, and that can move. */
  int[] natives(int host) {
    return ofHome[host];
  }

  /** As multiples of the mean container. */
  private static double[] sizes(Terrain terrain) {
    double[] size = new double[terrain.nobody];
    for (int r = 0; r < terrain.resources(); r++) {
      double mean = terrain.meanDemand(r);
      for (int container : terrain.movable) {
        size[container] += terrain.demand[container][r] / mean / terrain.resources();
      }
    }
    return size;
  }
}
