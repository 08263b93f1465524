package dev.trimtab.algorithms.placement.waves;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Keeps a rule that a departure can break. A layout sees a wave with all arrivals made and nobody
 * gone, which is the worst moment for capacity but not for these.
 */
interface Guard {
  /** Whether the rule holds in any order if the move joins the open wave. */
  boolean allows(Move move);

  void join(Move move);

  /** Called for each move of a wave, once all have joined. */
  void finish(Move move);

  /** Numbers for what the move relies on or changes. Moves that share one keep their order. */
  LongStream topics(Move move);

  /** The cluster with only the rules that need no guard. */
  static Cluster unguarded(Cluster cluster) {
    List<Rule> rules =
        cluster.rules().stream()
            .filter(
                rule ->
                    !(rule instanceof Rule.Spread
                        || rule instanceof Rule.Skew
                        || rule instanceof Rule.CoLocation))
            .toList();
    return new Cluster(
        cluster.resources(), cluster.hosts(), cluster.services(), cluster.containers(), rules);
  }

  /** By service, the guards of the rules that concern it. */
  static List<List<Guard>> byService(Cluster cluster) {
    List<List<Guard>> guards =
        Stream.<List<Guard>>generate(ArrayList::new).limit(cluster.services().count()).toList();
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.Spread spread) {
        Guard guard = new SpreadGuard(cluster, spread);
        IntStream.range(0, guards.size())
            .filter(service -> spread.groupOf()[service] >= 0)
            .forEach(service -> guards.get(service).add(guard));
      } else if (rule instanceof Rule.Skew skew) {
        Guard guard = new SkewGuard(cluster, skew);
        skew.counted().stream().forEach(service -> guards.get(service).add(guard));
      } else if (rule instanceof Rule.CoLocation coLocation) {
        CoLocationGuard guard = new CoLocationGuard(cluster, coLocation);
        guard.services().forEach(service -> guards.get(service).add(guard));
      }
    }
    return guards;
  }
}
