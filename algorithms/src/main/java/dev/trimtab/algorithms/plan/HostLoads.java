package dev.trimtab.algorithms.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How full hosts are, and what each action does to that. So the loads after any part of a plan
 * follow. Every list of amounts has one for each resource, in its unit.
 */
public record HostLoads(List<Resource> resources, List<Host> hosts, List<Shift> shifts) {
  /** Such as "CPU" in "cores". The unit may be empty. */
  public record Resource(String name, String unit) {}

  /**
   * A host before the plan.
   *
   * @param mark a word or two that sets it apart, such as "draining" or "cordoned"
   */
  public record Host(
      String name, List<Double> capacity, List<Double> used, Optional<String> mark) {}

  /** What the action on a target adds to a host. A move has two, of which one is negative. */
  public record Shift(String target, String host, List<Double> amounts) {}

  public HostLoads {
    resources = List.copyOf(resources);
    hosts = List.copyOf(hosts);
    shifts = List.copyOf(shifts);
  }

  /** With the shifts of these targets only. */
  public HostLoads shiftedBy(Set<String> targets) {
    return new HostLoads(
        resources, hosts, shifts.stream().filter(one -> targets.contains(one.target())).toList());
  }

  /** What each host holds after all the shifts, by its name. */
  public Map<String, List<Double>> after() {
    Map<String, List<Double>> used = new HashMap<>();
    hosts.forEach(host -> used.put(host.name(), host.used()));
    shifts.forEach(shift -> used.merge(shift.host(), shift.amounts(), HostLoads::sum));
    return used;
  }

  private static List<Double> sum(List<Double> one, List<Double> other) {
    List<Double> sum = new ArrayList<>();
    for (int resource = 0; resource < one.size(); resource++) {
      sum.add(one.get(resource) + other.get(resource));
    }
    return sum;
  }
}
