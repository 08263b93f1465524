package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** What stays the same throughout a search, and is shared by its lanes. */
final class Terrain {
  final Problem problem;
  final int[] start;

  /** Stands for no container. It has a row of zeros in the tables of demands. */
  final int nobody;

  final long[][] demand;

  /** By host and resource: what is left at the start, and none on an overfull host. */
  final long[][] free;

  final int[] home;
  final int[] movable;
  final int[] openHosts;

  /** At home a container claims no transient resource: it holds those whether it moves or not. */
  private final long[][] claimAtHome;

  /** What a host could give a newcomer if all that may leave it did; negative if it takes none. */
  private final long[][] mostRoom;

  Terrain(Problem problem, int[] start) {
    this.problem = problem;
    this.start = start;
    Cluster cluster = problem.cluster();
    nobody = start.length;
    home = Arrays.copyOf(cluster.containers().host(), nobody + 1);
    demand = Arrays.copyOf(cluster.containers().demand(), nobody + 1);
    demand[nobody] = new long[cluster.resources().size()];
    claimAtHome = without(lingering(cluster), demand);
    free = copy(cluster.hosts().capacity());
    mostRoom = copy(free);
    takeClaims();
    openHosts = IntStream.range(0, free.length).filter(this::isOpen).toArray();
    shutOthers();
    movable = IntStream.range(0, nobody).filter(c -> mayLeave(c) && hasOtherHost(c)).toArray();
  }

  /** What the container takes of the host's free room. */
  long[] claim(int container, int host) {
    return home[container] == host ? claimAtHome[container] : demand[container];
  }

  /** Whether any arrangement at all has room for the container on the host. */
  boolean couldHold(int container, int host) {
    if (host == start[container]) {
      return true;
    }
    long[] claim = claim(container, host);
    for (int r = 0; r < claim.length; r++) {
      if (claim[r] > mostRoom[host][r]) {
        return false;
      }
    }
    return true;
  }

  /** Over the containers that can move; at least a grain, so that it can divide. */
  double meanDemand(int resource) {
    return Math.max(
        1, Arrays.stream(movable).mapToDouble(c -> demand[c][resource]).average().orElse(0));
  }

  /** The containers that have a host at the start. */
  IntStream placed() {
    return IntStream.range(0, nobody).filter(container -> start[container] != NOWHERE);
  }

  int resources() {
    return demand[nobody].length;
  }

  private void takeClaims() {
    for (int container = 0; container < nobody; container++) {
      int was = home[container];
      int is = start[container];
      for (int r = 0; r < resources(); r++) {
        if (was != NOWHERE) {
          long held = demand[container][r] - claimAtHome[container][r];
          free[was][r] -= held;
          mostRoom[was][r] -= held;
        }
        if (is != NOWHERE) {
          free[is][r] -= claim(container, is)[r];
          mostRoom[is][r] -= mayLeave(container) ? 0 : claim(container, is)[r];
        }
      }
    }
  }

  /** A closed or overfull host keeps what it has, and takes no newcomer. */
  private void shutOthers() {
    for (int host = 0; host < free.length; host++) {
      if (!isOpen(host)) {
        long[] left = free[host];
        Arrays.setAll(left, r -> Math.max(0, left[r]));
        Arrays.fill(mostRoom[host], -1);
      }
    }
  }

  private boolean isOpen(int host) {
    return !problem.cluster().hosts().closed().get(host)
        && Arrays.stream(free[host]).allMatch(left -> left >= 0);
  }

  private boolean mayLeave(int container) {
    return start[container] != NOWHERE
        && !problem.cluster().containers().pinned().get(container)
        && !problem.cluster().hosts().closed().get(start[container]);
  }

  private boolean hasOtherHost(int container) {
    for (int host : openHosts) {
      if (host != start[container] && couldHold(container, host)) {
        return true;
      }
    }
    return false;
  }

  private static BitSet lingering(Cluster cluster) {
    BitSet resources = new BitSet();
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.Transient kept) {
        resources.or(kept.resources());
      }
    }
    return resources;
  }

  private static long[][] without(BitSet resources, long[][] amounts) {
    if (resources.isEmpty()) {
      return amounts;
    }
    long[][] rest = copy(amounts);
    resources.stream().forEach(r -> Arrays.stream(rest).forEach(row -> row[r] = 0));
    return rest;
  }

  static long[][] copy(long[][] table) {
    return Arrays.stream(table).map(long[]::clone).toArray(long[][]::new);
  }
}
