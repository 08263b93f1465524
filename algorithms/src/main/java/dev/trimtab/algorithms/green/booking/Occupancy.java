package dev.trimtab.algorithms.green.booking;

import java.util.Arrays;

/**
 * How many processors are taken in each second from 0 on. It is a tree that halves time only where
 * something changes, so each call costs the logarithm of the span, however many jobs there are.
 */
final class Occupancy {
  static final long NONE = -1;

  // A node is four ints. Its two halves stand side by side, and a leaf has none.
  private static final int HALVES = 0;
  private static final int ADDED = 1;
  private static final int MOST = 2;
  private static final int LEAST = 3;
  private static final int NODE = 4;

  private int[] nodes = new int[256 * NODE];
  private int used = NODE;
  private long span = 1;

  void add(long from, long to, int processors) {
    while (span <= to) {
      doubleSpan();
    }
    add(0, 0, span, from, to, processors);
  }

  /** The first second in the range at which more than {@code limit} are taken. */
  long firstOver(long from, long to, int limit) {
    return find(0, 0, span, from, to, limit, true, true);
  }

  long lastOver(long from, long to, int limit) {
    return find(0, 0, span, from, to, limit, true, false);
  }

  /** There is always one, as the limit is not negative and the span's last second is empty. */
  long firstWithin(long from, int limit) {
    return from >= span ? from : find(0, 0, span, from, span, limit, false, true);
  }

  long lastWithin(long from, long to, int limit) {
    return to > span ? to - 1 : find(0, 0, span, from, to, limit, false, false);
  }

  private void add(int node, long low, long high, long from, long to, int processors) {
    if (to <= low || high <= from) {
      return;
    }
    if (from <= low && high <= to) {
      nodes[node + ADDED] += processors;
      nodes[node + MOST] += processors;
      nodes[node + LEAST] += processors;
      return;
    }
    int left = nodes[node + HALVES];
    if (left == 0) {
      left = newHalves();
      nodes[node + HALVES] = left;
    }
    long middle = (low + high) >>> 1;
    add(left, low, middle, from, to, processors);
    add(left + NODE, middle, high, from, to, processors);
    sumUp(node);
  }

  private long find(
      int node, long low, long high, long from, long to, int limit, boolean over, boolean first) {
    boolean holdsNone = over ? nodes[node + MOST] <= limit : nodes[node + LEAST] > limit;
    if (holdsNone || Math.max(low, from) >= Math.min(high, to)) {
      return NONE;
    }
    boolean holdsAll = over ? nodes[node + LEAST] > limit : nodes[node + MOST] <= limit;
    if (holdsAll) {
      return first ? Math.max(low, from) : Math.min(high, to) - 1;
    }
    int left = nodes[node + HALVES];
    int rest = limit - nodes[node + ADDED];
    long middle = (low + high) >>> 1;
    if (first) {
      long found = find(left, low, middle, from, to, rest, over, true);
      return found != NONE ? found : find(left + NODE, middle, high, from, to, rest, over, true);
    }
    long found = find(left + NODE, middle, high, from, to, rest, over, false);
    return found != NONE ? found : find(left, low, middle, from, to, rest, over, false);
  }

  private void doubleSpan() {
    int left = newHalves();
    System.arraycopy(nodes, 0, nodes, left, NODE);
    nodes[HALVES] = left;
    nodes[ADDED] = 0;
    sumUp(0);
    span *= 2;
  }

  private void sumUp(int node) {
    int left = nodes[node + HALVES];
    int added = nodes[node + ADDED];
    nodes[node + MOST] = added + Math.max(nodes[left + MOST], nodes[left + NODE + MOST]);
    nodes[node + LEAST] = added + Math.min(nodes[left + LEAST], nodes[left + NODE + LEAST]);
  }

  private int newHalves() {
    if (used + 2 * NODE > nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * nodes.length);
    }
    used += 2 * NODE;
    return used - 2 * NODE;
  }
}
