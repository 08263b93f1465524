package dev.trimtab.algorithms.placement.greedy;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.IntArrayList;
import java.util.function.IntToDoubleFunction;

/**
 * Of the d best hosts that admit a container, picks the one with most of its application.
 *
 * <p>A choice costs about d log(hosts). A host whose rules refuse one replica refuses the next too,
 * so it stays out of the tree until another kind comes. Without that, the nth replica would be
 * offered to the n - 1 roomy hosts that already run one.
 */
final class Ranking implements Chooser {
  /** Higher is better. */
  interface Score {
    double of(int container, int host);
  }

  private final Site site;
  private final Score score;
  private final boolean sameForAll;
  private final int d;
  private final HostTree tree;

  private final IntArrayList refused = new IntArrayList();
  private final IntArrayList candidates = new IntArrayList();
  private int previous = -1;

  private Ranking(Site site, Score score, boolean sameForAll, int d) {
    this.site = site;
    this.score = score;
    this.sameForAll = sameForAll;
    this.d = d;
    tree = new HostTree(site);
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
    int best = NOWHERE;
    while (candidates.size() < d) {
      int host = tree.takeBest(site.demand(container));
      if (host == NOWHERE) {
        break;
      }
      if (site.admits(container, host)) {
        candidates.add(host);
        if (best == NOWHERE || site.peers(container, host) > site.peers(container, best)) {
          best = host;
        }
      } else {
        refused.add(host);
      }
    }
    return best;
  }

  private void prepareFor(int container) {
    boolean another = previous < 0 || !site.alike(previous, container);
    if (previous < 0 || (another && !sameForAll)) {
      tree.rankAll(host -> score.of(container, host));
      candidates.clear();
      refused.clear();
    }
    enter(candidates, container);
    // A skew rule relents as other domains fill.
    if (another || site.isSkewed(container)) {
      enter(refused, container);
    }
    previous = container;
  }

  private void enter(IntArrayList hosts, int container) {
    while (!hosts.isEmpty()) {
      int host = hosts.removeLast();
      tree.rank(host, score.of(container, host));
    }
  }
}
