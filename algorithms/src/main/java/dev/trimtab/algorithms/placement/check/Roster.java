package dev.trimtab.algorithms.placement.check;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.Arrays;

/** A cluster's containers by service, and its names and amounts as people read them. */
final class Roster {
  private final Cluster cluster;
  private final int[][] members;

  Roster(Cluster cluster) {
    this.cluster = cluster;
    int[] left = cluster.replicas();
    members = Arrays.stream(left).mapToObj(int[]::new).toArray(int[][]::new);
    for (int container = cluster.containers().count() - 1; container >= 0; container--) {
      members[service(container)][--left[service(container)]] = container;
    }
  }

  Cluster cluster() {
    return cluster;
  }

  int service(int container) {
    return cluster.containers().service()[container];
  }

  int[] members(int service) {
    return members[service];
  }

  String hostName(int host) {
    return cluster.hosts().names().get(host);
  }

  String serviceName(int service) {
    return cluster.services().names().get(service);
  }

  /** Such as "zone eu-1a", or a host's name alone. */
  static String domainName(Topology topology, int domain) {
    String name = topology.domainNames().get(domain);
    return topology.name().equals("host") ? name : topology.name() + " " + name;
  }

  static int domain(Topology topology, int host) {
    return host == NOWHERE ? Topology.NONE : topology.domainOf()[host];
  }

  /** Such as "1 replica" or "2 replicas". */
  static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
