package dev.trimtab.algorithms.placement.waves;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Wherever a service may be during a wave, what it needs is sure to be. */
final class CoLocationGuard implements Guard {
  private final List<Rule.Need> needs;

  /** By service, the needs that it has or meets, by their index. */
  private final SortedMap<Integer, List<Integer>> involving = new TreeMap<>();

  private final Presence presence;

  CoLocationGuard(Cluster cluster, Rule.CoLocation rule) {
    needs =
        rule.needs().stream()
            .filter(need -> Arrays.stream(need.anyOf()).noneMatch(s -> s == need.service()))
            .toList();
    for (int index = 0; index < needs.size(); index++) {
      Rule.Need need = needs.get(index);
      involving.computeIfAbsent(need.service(), s -> new ArrayList<>()).add(index);
      for (int other : need.anyOf()) {
        involving.computeIfAbsent(other, s -> new ArrayList<>()).add(index);
      }
    }
    presence = new Presence(cluster, rule.topology(), s -> involving.containsKey(s) ? s : -1);
  }

  Set<Integer> services() {
    return involving.keySet();
  }

  @Override
  public boolean allows(Move move) {
    return involved(move).map(needs::get).allMatch(need -> keeps(need, move));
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
    return involved(move)
        .flatMapToLong(
            need ->
                IntStream.of(presence.domain(move.from()), presence.domain(move.to()))
                    .filter(domain -> domain != Topology.NONE)
                    .mapToLong(domain -> presence.key(need, domain)));
  }

  private Stream<Integer> involved(Move move) {
    return involving.getOrDefault(presence.group(move.container()), List.of()).stream();
  }

  private boolean keeps(Rule.Need need, Move move) {
    if (need.service() == presence.group(move.container())) {
      int to = presence.domain(move.to());
      return to == Topology.NONE || providers(need, to) > 0;
    }
    int from = presence.domain(move.from());
    return !presence.departs(move)
        || presence.most(need.service(), from) == 0
        || providers(need, from) > 1;
  }

  private int providers(Rule.Need need, int domain) {
    return Arrays.stream(need.anyOf()).distinct().map(other -> presence.least(other, domain)).sum();
  }
}
