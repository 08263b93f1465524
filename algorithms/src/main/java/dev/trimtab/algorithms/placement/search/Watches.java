package dev.trimtab.algorithms.placement.search;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.terms.Lists;
import dev.trimtab.algorithms.placement.terms.RuleTerm;
import dev.trimtab.algorithms.placement.terms.Terms;
import java.util.Arrays;
import java.util.List;

/** All of a cluster's rules but capacity, as one lane follows them. */
final class Watches {
  private final List<Watch> all;
  private final Watch[][] byContainer;

  Watches(Terrain terrain) {
    Cluster cluster = terrain.problem.cluster();
    int[] service = cluster.containers().service();
    RuleTerm[] terms = Terms.ofRules(cluster);
    int[][] placed = Lists.grouped(terrain.placed(), service, cluster.services().count());
    all =
        Arrays.stream(terms)
            .map(
                term ->
                    new Watch(
                        term,
                        term.services().flatMap(own -> Arrays.stream(placed[own])).toArray(),
                        terrain.start))
            .toList();
    Watch[][] byService =
        Terms.concerning(terms, cluster.services())
            .map(some -> Arrays.stream(some).mapToObj(all::get).toArray(Watch[]::new))
            .toArray(Watch[][]::new);
    byContainer = new Watch[terrain.nobody + 1][];
    Arrays.setAll(byContainer, c -> c == terrain.nobody ? new Watch[0] : byService[service[c]]);
  }

  /** Returns the change in fines. */
  double shift(int container, int from, int to) {
    double change = 0;
    for (Watch watch : byContainer[container]) {
      change += watch.shift(container, from, to);
    }
    return change;
  }

  /** Follows the change if it adds no more than the allowance to the fines. */
  boolean attempt(Chain chain, double allowance) {
    if (shift(chain.second, chain.via, chain.to) + shift(chain.first, chain.from, chain.via)
        <= allowance) {
      return true;
    }
    shift(chain.first, chain.via, chain.from);
    shift(chain.second, chain.to, chain.via);
    return false;
  }

  /** What the container could save by mending one breach of each of its rules. */
  double relief(int container) {
    double sum = 0;
    for (Watch watch : byContainer[container]) {
      sum += watch.isKept() ? 0 : watch.fine();
    }
    return sum;
  }

  boolean areKept() {
    return all.stream().allMatch(Watch::isKept);
  }

  void setFines(double fine) {
    all.forEach(watch -> watch.setFine(fine));
  }

  void adapt(boolean lenient, double least) {
    all.forEach(watch -> watch.adapt(lenient, least));
  }
}
