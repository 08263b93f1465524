package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Of the d best hosts that admit a container, picks the one with most of its application.
 *
 * <p>Hosts wait in a heap, so a choice costs about d log(hosts). A host that refuses one replica
 * refuses the next too, so it stays out of the heap until another kind of container comes. Without
 * that, the nth replica would be offered to the n - 1 roomy hosts that already run one.
 */
final class Ranking implements Chooser {
  /** Higher is better. */
  interface Score {
    double of(int container, int host);
  }

  private record Entry(double score, int host) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      int byScore = Double.compare(other.score, score);
      return byScore != 0 ? byScore : Integer.compare(host, other.host);
    }
  }

  private final Site site;
  private final Score score;
  private final boolean sameForAll;
  private final int d;

  /** Services under a skew rule, for which a refusal ends as other domains fill. */
  private final BitSet skewed = new BitSet();

  private final List<Entry> refused = new ArrayList<>();
  private final List<Entry> candidates = new ArrayList<>();
  private Queue<Entry> heap = new PriorityQueue<>();
  private int previous = -1;

  private Ranking(Site site, Score score, boolean sameForAll, int d) {
    this.site = site;
    this.score = score;
    this.sameForAll = sameForAll;
    this.d = d;
    for (Rule rule : site.cluster().rules()) {
      if (rule instanceof Rule.Skew skew) {
        skewed.or(skew.counted());
      }
    }
  }

  static Ranking byHost(Site site, IntToDoubleFunction score, int d) {
    return new Ranking(site, (container, host) -> score.applyAsDouble(host), true, d);
  }

  /** Ranks all hosts anew for each kind of container. */
  static Ranking byPair(Site site, Score score, int d) {
    return new Ranking(site, score, false, d);
  }

  @Override
  public int choose(int container) {
    prepareFor(container);
    while (candidates.size() < d && !heap.isEmpty()) {
      Entry next = heap.remove();
      (site.admits(container, next.host()) ? candidates : refused).add(next);
    }
    int best = NOWHERE;
    for (Entry candidate : candidates) {
      if (best == NOWHERE
          || site.peers(container, candidate.host()) > site.peers(container, best)) {
        best = candidate.host();
      }
    }
    return best;
  }

  private void prepareFor(int container) {
    boolean another = previous < 0 || !site.alike(previous, container);
    if (previous < 0 || (another && !sameForAll)) {
      heap =
          new PriorityQueue<>(
              IntStream.range(0, site.hosts()).mapToObj(host -> entry(container, host)).toList());
      refused.clear();
    } else {
      candidates.forEach(last -> heap.add(entry(container, last.host())));
      if (another || skewed.get(site.service(container))) {
        heap.addAll(refused);
        refused.clear();
      }
    }
    candidates.clear();
    previous = container;
  }

  private Entry entry(int container, int host) {
    return new Entry(score.of(container, host), host);
  }
}
