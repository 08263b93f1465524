package dev.trimtab.connectors.kubernetes.steering;

import static java.util.Comparator.comparingInt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trimtab.connectors.kubernetes.Fields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The order in which a new Deployment's pods go to the scheduler. It checks a topology spread at
 * each pod, so a placement that is even in the end must be even all the way.
 */
final class Turns {
  private Turns() {}

  /**
   * The replicas to send now, in order. Under a spread no two share a host, since the scheduler
   * would count the later one there against the earlier.
   *
   * @param hosts one for each replica
   * @param sent the replicas that have their hosts
   * @param labelsOf a host's
   */
  static List<Integer> next(
      JsonNode podSpec,
      List<String> hosts,
      Set<Integer> sent,
      Function<String, Map<String, String>> labelsOf) {
    List<Integer> waiting = new ArrayList<>();
    IntStream.range(0, hosts.size()).filter(i -> !sent.contains(i)).forEach(waiting::add);
    List<Tally> spreads =
        Fields.where(
                podSpec.path("topologySpreadConstraints"), "whenUnsatisfiable", "DoNotSchedule")
            .map(spread -> new Tally(spread, hosts.stream().map(labelsOf).toList()))
            .toList();
    if (spreads.isEmpty()) {
      return waiting;
    }
    spreads.forEach(spread -> sent.forEach(spread::add));
    List<Integer> turn = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    while (!waiting.isEmpty()) {
      Integer best =
          Collections.min(
              waiting,
              comparingInt(
                      (Integer i) ->
                          spreads.stream().mapToInt(one -> one.excess(i)).max().orElseThrow())
                  .thenComparing(i -> taken.contains(hosts.get(i))));
      if (!taken.add(hosts.get(best))) {
        break;
      }
      waiting.remove(best);
      turn.add(best);
      spreads.forEach(spread -> spread.add(best));
    }
    return turn;
  }

  /** How many replicas each domain of one spread has so far. */
  private static final class Tally {
    private final int maxSkew;
    private final List<String> domains;
    private final Map<String, Integer> counts = new HashMap<>();
    private int fewest;

    Tally(JsonNode spread, List<Map<String, String>> labelsByReplica) {
      String key = spread.path("topologyKey").asText();
      maxSkew = spread.path("maxSkew").asInt();
      domains = labelsByReplica.stream().map(labels -> labels.getOrDefault(key, "")).toList();
      domains.forEach(domain -> counts.put(domain, 0));
    }

    void add(int replica) {
      counts.merge(domains.get(replica), 1, Integer::sum);
      fewest = Collections.min(counts.values());
    }

    /** Above zero if the replica would break the spread now. */
    int excess(int replica) {
      return counts.getOrDefault(domains.get(replica), 0) + 1 - fewest - maxSkew;
    }
  }
}
