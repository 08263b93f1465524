package dev.trimtab.algorithms.placement.waves;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Compares each domain at its fullest with the emptiest at its emptiest. */
final class SkewGuard implements Guard {
  private final Rule.Skew rule;
  private final Presence presence;

  SkewGuard(Cluster cluster, Rule.Skew rule) {
    this.rule = rule;
    presence = new Presence(cluster, rule.topology(), s -> rule.counted().get(s) ? 0 : -1);
  }

  @Override
  public boolean allows(Move move) {
    int left = presence.departs(move) ? presence.domain(move.from()) : Topology.NONE;
    int reached = presence.domain(move.to());
    int floorBefore = domains().map(domain -> presence.before(0, domain)).min().orElse(0);
    int floor = domains().map(d -> presence.least(0, d) - (d == left ? 1 : 0)).min().orElse(0);
    return domains()
        .allMatch(
            d ->
                presence.most(0, d) + (d == reached ? 1 : 0) - floor
                    <= Math.max(rule.most(), presence.before(0, d) - floorBefore));
  }

  @Override
  public void join(Move move) {
    presence.join(move);
  }

  @Override
  public void finish(Move move) {
    presence.finish(move);
  }

  @Override
  public LongStream topics(Move move) {
    return LongStream.of(0);
  }

  private IntStream domains() {
    return IntStream.range(0, rule.topology().domains());
  }
}
