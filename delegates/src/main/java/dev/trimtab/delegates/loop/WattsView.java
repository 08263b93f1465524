package dev.trimtab.delegates.loop;

import static java.util.Objects.requireNonNull;

import dev.trimtab.algorithms.plan.HostWatts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Hosts' watts in a plan's {@link OverviewView}. */
public record WattsView(List<HostDraw> hosts, List<WattShift> shifts) {
  /**
   * A host has either a draw or a reason.
   *
   * @param after its watts after the actions that are not left out
   */
  public record HostDraw(
      String name,
      Optional<String> mark,
      Optional<HostWatts.Draw> draw,
      Optional<String> whyUnknown,
      Optional<Double> after) {
    static HostDraw of(HostWatts.Host host, double added) {
      Optional<Double> after = host.draw().map(draw -> draw.expected() + added);
      return new HostDraw(host.name(), host.mark(), host.draw(), host.whyUnknown(), after);
    }
  }

  /** What one action adds to one host. */
  public record WattShift(int action, String host, double watts) {
    static WattShift of(HostWatts.Shift shift, Map<String, Integer> numbers) {
      return new WattShift(
          requireNonNull(numbers.get(shift.target())), shift.host(), shift.watts());
    }
  }

  /** Summed over the hosts whose watts are known. */
  double excessAfter() {
    return hosts.stream()
        .flatMap(
            host -> host.draw().flatMap(draw -> host.after().map(is -> is - draw.limit())).stream())
        .mapToDouble(over -> Math.max(0, over))
        .sum();
  }

  static WattsView of(HostWatts watts, Map<String, Integer> numbers, Set<String> counted) {
    Map<String, Double> added = watts.shiftedBy(counted).added();
    return new WattsView(
        watts.hosts().stream()
            .map(host -> HostDraw.of(host, added.getOrDefault(host.name(), 0.0)))
            .toList(),
        watts.shifts().stream().map(shift -> WattShift.of(shift, numbers)).toList());
  }
}
