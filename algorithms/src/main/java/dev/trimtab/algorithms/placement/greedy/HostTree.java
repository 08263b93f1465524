package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * Hosts as the leaves of a binary tree. Each node knows the best score below it and the most that
 * is free there, so a search skips whatever is too full or cannot win. Node n has the children 2n
 * and 2n + 1.
 */
final class HostTree {
  private static final double OUT = Double.NEGATIVE_INFINITY;

  private final Site site;
  private final int firstLeaf;
  private final int resources;
  private final double[] score;

  /** The first host below the node that has its score. */
  private final int[] leader;

  /** By node, then resource. */
  private final long[] free;

  HostTree(Site site) {
    this.site = site;
    firstLeaf = Integer.highestOneBit(Math.max(1, 2 * site.hosts() - 1));
    resources = site.cluster().resources().size();
    score = new double[2 * firstLeaf];
    leader = new int[2 * firstLeaf];
    free = new long[2 * firstLeaf * resources];
    Arrays.fill(score, OUT);
  }

  /** Enters every host. */
  void rankAll(IntToDoubleFunction scoreOf) {
    for (int host = 0; host < site.hosts(); host++) {
      setLeaf(host, scoreOf.applyAsDouble(host));
    }
    for (int node = firstLeaf - 1; node > 0; node--) {
      gatherBest(node);
      gatherFree(node);
    }
  }

  /** Enters a host with what it has free now. Above a node that stays as it was, all do. */
  void rank(int host, double value) {
    setLeaf(host, value);
    int parent = (firstLeaf + host) / 2;
    for (int node = parent; node > 0 && gatherBest(node); ) {
      node /= 2;
    }
    for (int node = parent; node > 0 && gatherFree(node); ) {
      node /= 2;
    }
  }

  boolean anyHasRoom(long[] demand) {
    return search(1, demand, 0) != 0;
  }

  /** Removes and returns the best host that has room for the demand; nowhere if none has. */
  int takeBest(long[] demand) {
    int top = firstLeaf + leader[1];
    int leaf = score[1] != OUT && hasRoom(top, demand) ? top : search(1, demand, 0);
    if (leaf == 0) {
      return NOWHERE;
    }
    rank(leader[leaf], OUT);
    return leader[leaf];
  }

  /** The better of the best leaf so far and those below the node. Node 0 stands for none. */
  private int search(int node, long[] demand, int best) {
    if (!beats(node, best) || !hasRoom(node, demand)) {
      return best;
    }
    if (node >= firstLeaf) {
      return node;
    }
    int better = betterChild(node);
    return search(better ^ 1, demand, search(better, demand, best));
  }

  private boolean beats(int node, int other) {
    return score[node] > score[other]
        || (score[node] == score[other] && score[node] != OUT && leader[node] < leader[other]);
  }

  private int betterChild(int node) {
    return beats(2 * node + 1, 2 * node) ? 2 * node + 1 : 2 * node;
  }

  private boolean hasRoom(int node, long[] demand) {
    for (int r = 0; r < resources; r++) {
      if (free[node * resources + r] < demand[r]) {
        return false;
      }
    }
    return true;
  }

  private void setLeaf(int host, double value) {
    int leaf = firstLeaf + host;
    score[leaf] = site.cluster().hosts().closed().get(host) ? OUT : value;
    leader[leaf] = host;
    for (int r = 0; r < resources; r++) {
      // The layout has the last word on a host that is over capacity.
      free[leaf * resources + r] = score[leaf] == OUT ? 0 : Math.max(0, site.free(host, r));
    }
  }

  /** Returns whether the node changed. */
  private boolean gatherBest(int node) {
    int better = betterChild(node);
    boolean changed = leader[node] != leader[better] || score[node] != score[better];
    score[node] = score[better];
    leader[node] = leader[better];
    return changed;
  }

  /** Returns whether the node changed. */
  private boolean gatherFree(int node) {
    boolean changed = false;
    for (int r = 0; r < resources; r++) {
      long most = Math.max(free[2 * node * resources + r], free[(2 * node + 1) * resources + r]);
      changed |= most != free[node * resources + r];
      free[node * resources + r] = most;
    }
    return changed;
  }
}
