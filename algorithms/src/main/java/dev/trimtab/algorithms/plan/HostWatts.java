package dev.trimtab.algorithms.plan;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What hosts draw, and what each action does to that. So the watts after any part follow. */
public record HostWatts(List<Host> hosts, List<Shift> shifts) {
  /**
   * A host before the plan. It has either a draw or a reason.
   *
   * @param mark a word that sets it apart, such as "draining" or "disabled"
   */
  public record Host(
      String name, Optional<Draw> draw, Optional<String> whyUnknown, Optional<String> mark) {}

  /**
   * All in watts.
   *
   * @param expected what the plan decided on: the forecast if it is trusted, or else the reading
   */
  public record Draw(
      double watts, Optional<Double> forecast, boolean trusted, double expected, double limit) {}

  /** What the action on a target adds to a host. A move has two, of which one is negative. */
  public record Shift(String target, String host, double watts) {}

  public HostWatts {
    hosts = List.copyOf(hosts);
    shifts = List.copyOf(shifts);
  }

  /** With the shifts of these targets only. */
  public HostWatts shiftedBy(Set<String> targets) {
    return new HostWatts(
        hosts, shifts.stream().filter(one -> targets.contains(one.target())).toList());
  }

  /** By host, what all the shifts add. A host that none touches has no entry. */
  public Map<String, Double> added() {
    return shifts.stream().collect(toMap(Shift::host, Shift::watts, Double::sum));
  }
}
