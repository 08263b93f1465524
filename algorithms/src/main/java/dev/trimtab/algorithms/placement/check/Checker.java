package dev.trimtab.algorithms.placement.check;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Says which rules a plan breaks; none if it is lawful. What the cluster already breaks may stay,
 * but may not grow on any host or in any domain.
 */
public final class Checker {
  private Checker() {}

  /** Hosts for containers that have none. Some may stay without, and no other may move. */
  public static List<Breach> placement(Cluster cluster, int[] host) {
    int[] before = cluster.containers().host();
    BitSet running = new BitSet();
    for (int container = 0; container < before.length; container++) {
      running.set(container, before[container] != NOWHERE);
    }
    return atOnce(cluster.with(cluster.containers().pinning(running)), host);
  }

  /** All containers change to these hosts in one instant, as in the ROADEF challenge. */
  public static List<Breach> atOnce(Cluster cluster, int[] host) {
    int[] before = cluster.containers().host();
    if (host.length != before.length) {
      throw new IllegalArgumentException(
          "Got hosts for " + host.length + " of " + before.length + " containers");
    }
    List<Move> moves =
        IntStream.range(0, host.length)
            .filter(container -> host[container] != before[container])
            .mapToObj(container -> new Move(1, container, before[container], host[container]))
            .toList();
    List<Breach> breaches = new ArrayList<>();
    for (Move move : moves) {
      if (!isHost(cluster, move.to())) {
        breaches.add(malformed(cluster, move, "is sent to no known host"));
      }
    }
    if (!breaches.isEmpty()) {
      return breaches;
    }
    List<Finding> findings = new ArrayList<>();
    Audit.allOf(cluster).forEach(audit -> audit.inspect(new Step(moves, false), findings));
    return findings.stream().map(Finding::worded).toList();
  }

  /** Wave after wave, in whatever order the moves of each finish. */
  public static List<Breach> waves(Cluster cluster, List<Move> moves) {
    List<Breach> breaches = malformed(cluster, moves);
    if (!breaches.isEmpty()) {
      return breaches;
    }
    List<Finding> findings = new ArrayList<>();
    List<Audit> audits = Audit.allOf(cluster);
    SortedMap<Integer, List<Move>> waves =
        moves.stream()
            .collect(Collectors.groupingBy(Move::wave, TreeMap::new, Collectors.toList()));
    for (List<Move> wave : waves.values()) {
      oneReplicaEach(cluster, wave, findings);
      Step step = new Step(wave, true);
      for (Audit audit : audits) {
        audit.inspect(step, findings);
        audit.advance(step);
      }
    }
    return findings.stream().map(Finding::worded).toList();
  }

  /** For a planner's own result, where a breach is a fault in the planner. */
  public static void require(List<Breach> breaches) {
    if (!breaches.isEmpty()) {
      Breach first = breaches.get(0);
      throw new IllegalStateException(
          "The plan failed its check (" + first.rule() + "): " + first.detail());
    }
  }

  private static List<Breach> malformed(Cluster cluster, List<Move> moves) {
    List<Breach> breaches = new ArrayList<>();
    BitSet moved = new BitSet();
    for (Move move : moves) {
      if (moved.get(move.container())) {
        breaches.add(malformed(cluster, move, "moves twice"));
      } else if (move.from() == NOWHERE
          || move.from() != cluster.containers().host()[move.container()]) {
        breaches.add(malformed(cluster, move, "is not on the host that it should leave"));
      } else if (!isHost(cluster, move.to())) {
        breaches.add(malformed(cluster, move, "is sent to no known host"));
      } else if (move.to() == move.from()) {
        breaches.add(malformed(cluster, move, "is sent to the host that it is on"));
      }
      moved.set(move.container());
    }
    return breaches;
  }

  private static Breach malformed(Cluster cluster, Move move, String fault) {
    String name = cluster.containers().names().get(move.container());
    return new Breach("plan", move.container(), name + " " + fault);
  }

  private static void oneReplicaEach(Cluster cluster, List<Move> wave, List<Finding> findings) {
    Set<Integer> moving = new HashSet<>();
    for (Move move : wave) {
      int service = cluster.containers().service()[move.container()];
      if (!moving.add(service)) {
        String name = cluster.services().names().get(service);
        findings.add(
            new Finding(
                "one replica at a time",
                move.container(),
                () -> "wave " + move.wave() + " moves several replicas of " + name));
      }
    }
  }

  private static boolean isHost(Cluster cluster, int host) {
    return host >= 0 && host < cluster.hosts().count();
  }
}
