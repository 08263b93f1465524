package dev.trimtab.algorithms.placement.waves;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import dev.trimtab.algorithms.placement.search.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds the earlier moves that each move counts on. An approver may leave out any move, and the
 * rest is still lawful once those that count on it are left out too.
 */
public final class Prerequisites {
  /** A service in a domain of one interference rule. */
  private record Spot(int rule, int domain, int service) {}

  private record Topic(Guard guard, long number) {}

  /** One interference rule, with the services whose leaving can make way for each service. */
  private record Rivalry(Topology topology, Map<Integer, List<Integer>> rivals) {}

  private final int[] service;
  private final List<Move> moves;
  private final List<List<Guard>> guards;
  private final List<Rivalry> rivalries = new ArrayList<>();

  /** The cluster as if every container arrived and none ever left. */
  private final Layout crowded;

  private final Map<Integer, List<Integer>> leftHost = new HashMap<>();
  private final Map<Spot, List<Integer>> leftSpot = new HashMap<>();
  private final Map<Topic, List<Integer>> latest = new HashMap<>();

  private Prerequisites(Cluster cluster, List<Move> moves) {
    this.moves = moves;
    service = cluster.containers().service();
    guards = Guard.byService(cluster);
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.Interference interference) {
        rivalries.add(new Rivalry(interference.topology(), rivals(interference)));
      }
    }
    crowded = Layout.of(Guard.unguarded(cluster));
  }

  /** For each of the moves, which are in the order of their waves, indices into the same list. */
  public static List<List<Integer>> of(Cluster cluster, List<Move> moves) {
    Prerequisites prerequisites = new Prerequisites(cluster, moves);
    List<List<Integer>> all = new ArrayList<>();
    while (all.size() < moves.size()) {
      int first = all.size();
      while (all.size() < moves.size() && moves.get(all.size()).wave() == moves.get(first).wave()) {
        all.add(prerequisites.before(moves.get(all.size())));
      }
      prerequisites.note(first, all.size());
    }
    return all;
  }

  private List<Integer> before(Move move) {
    SortedSet<Integer> earlier = new TreeSet<>();
    if (!crowded.admits(move.container(), move.to())) {
      earlier.addAll(leftHost.getOrDefault(move.to(), List.of()));
      for (int rule = 0; rule < rivalries.size(); rule++) {
        Rivalry rivalry = rivalries.get(rule);
        for (int rival : rivalry.rivals().getOrDefault(service[move.container()], List.of())) {
          Spot spot = new Spot(rule, rivalry.topology().domainOf()[move.to()], rival);
          earlier.addAll(leftSpot.getOrDefault(spot, List.of()));
        }
      }
    }
    crowded.arrive(move.container(), move.to());
    topics(move).forEach(topic -> earlier.addAll(latest.getOrDefault(topic, List.of())));
    return List.copyOf(earlier);
  }

  /** Remembers one wave. A topic keeps only its latest, which counts on those before. */
  private void note(int first, int end) {
    Map<Topic, List<Integer>> touched = new HashMap<>();
    for (int index = first; index < end; index++) {
      Move move = moves.get(index);
      add(leftHost, move.from(), index);
      for (int rule = 0; rule < rivalries.size(); rule++) {
        int domain = rivalries.get(rule).topology().domainOf()[move.from()];
        add(leftSpot, new Spot(rule, domain, service[move.container()]), index);
      }
      for (Topic topic : topics(move)) {
        add(touched, topic, index);
      }
    }
    latest.putAll(touched);
  }

  private List<Topic> topics(Move move) {
    return guards.get(service[move.container()]).stream()
        .flatMap(guard -> guard.topics(move).mapToObj(number -> new Topic(guard, number)))
        .toList();
  }

  private static Map<Integer, List<Integer>> rivals(Rule.Interference rule) {
    Map<Integer, List<Integer>> rivals = new HashMap<>();
    for (Rule.Limit limit : rule.limits()) {
      add(rivals, limit.service(), limit.other());
      add(rivals, limit.other(), limit.service());
      add(rivals, limit.other(), limit.other());
    }
    return rivals;
  }

  private static <K> void add(Map<K, List<Integer>> lists, K key, int value) {
    lists.computeIfAbsent(key, absent -> new ArrayList<>()).add(value);
  }
}
