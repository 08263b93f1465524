package dev.trimtab.algorithms.placement.waves;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import com.carrotsearch.hppc.LongIntHashMap;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Move;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.function.IntUnaryOperator;

/** By group of services and domain, the containers that are sure to be there and that may be. */
final class Presence {
  private final int[] service;
  private final Topology topology;
  private final IntUnaryOperator groupOf;
  private final LongIntHashMap settled = new LongIntHashMap();
  private final LongIntHashMap arriving = new LongIntHashMap();
  private final LongIntHashMap leaving = new LongIntHashMap();

  /** A service in a negative group is not counted. */
  Presence(Cluster cluster, Topology topology, IntUnaryOperator groupOf) {
    this.topology = topology;
    this.groupOf = groupOf;
    service = cluster.containers().service();
    int[] host = cluster.containers().host();
    for (int container = 0; container < host.length; container++) {
      if (host[container] != NOWHERE && group(container) >= 0) {
        add(settled, container, domain(host[container]), 1);
      }
    }
  }

  int group(int container) {
    return groupOf.applyAsInt(service[container]);
  }

  int domain(int host) {
    return topology.domainOf()[host];
  }

  /** When the open wave began. */
  int before(int group, int domain) {
    return settled.get(key(group, domain));
  }

  int most(int group, int domain) {
    return before(group, domain) + arriving.get(key(group, domain));
  }

  int least(int group, int domain) {
    return before(group, domain) - leaving.get(key(group, domain));
  }

  /** Whether the move takes its container out of a domain. */
  boolean departs(Move move) {
    return domain(move.from()) != Topology.NONE && domain(move.from()) != domain(move.to());
  }

  void join(Move move) {
    underWay(move, 1);
  }

  void finish(Move move) {
    underWay(move, -1);
    add(settled, move.container(), domain(move.from()), -1);
    add(settled, move.container(), domain(move.to()), 1);
  }

  long key(int group, int domain) {
    return (long) group * (topology.domains() + 1) + domain + 1;
  }

  private void underWay(Move move, int sign) {
    add(arriving, move.container(), domain(move.to()), sign);
    add(leaving, move.container(), domain(move.from()), departs(move) ? sign : 0);
  }

  private void add(LongIntHashMap counts, int container, int domain, int change) {
    if (domain != Topology.NONE) {
      counts.addTo(key(group(container), domain), change);
    }
  }
}
