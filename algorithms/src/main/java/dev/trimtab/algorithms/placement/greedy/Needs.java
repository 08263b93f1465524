package dev.trimtab.algorithms.placement.greedy;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where what each service must run beside has arrived. A layout only adds breaches up, so it would
 * let a container do without, if its arrival met the need of another that is already there.
 */
final class Needs {
  private record Met(Topology topology, BitSet domains) {}

  private final Map<Integer, List<Met>> own = new HashMap<>();
  private final Map<Integer, List<Met>> meets = new HashMap<>();

  Needs(Cluster cluster) {
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.CoLocation coLocation) {
        coLocation.needs().forEach(need -> add(need, coLocation.topology()));
      }
    }
  }

  boolean areMet(int service, int host) {
    for (Met met : own.getOrDefault(service, List.of())) {
      int domain = met.topology().domainOf()[host];
      if (domain != Topology.NONE && !met.domains().get(domain)) {
        return false;
      }
    }
    return true;
  }

  boolean isNeeded(int service) {
    return meets.containsKey(service);
  }

  void arrive(int service, int host) {
    for (Met met : meets.getOrDefault(service, List.of())) {
      int domain = met.topology().domainOf()[host];
      if (domain != Topology.NONE) {
        met.domains().set(domain);
      }
    }
  }

  private void add(Rule.Need need, Topology topology) {
    if (Arrays.stream(need.anyOf()).noneMatch(other -> other == need.service())) {
      Met met = new Met(topology, new BitSet());
      own.computeIfAbsent(need.service(), service -> new ArrayList<>()).add(met);
      for (int other : need.anyOf()) {
        meets.computeIfAbsent(other, service -> new ArrayList<>()).add(met);
      }
    }
  }
}
