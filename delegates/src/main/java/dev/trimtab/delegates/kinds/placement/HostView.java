package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.plan.HostLoads;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Survey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A survey's hosts as people read them. */
final class HostView {
  private final Survey survey;
  private final Cluster cluster;
  private final long[][] used;
  private final int[] shown;

  HostView(Survey survey) {
    this.survey = survey;
    this.cluster = survey.cluster();
    this.used = Costs.used(cluster, cluster.containers().host());
    this.shown =
        IntStream.range(0, cluster.resources().size())
            .filter(resource -> cluster.resources().get(resource).balanced())
            .toArray();
  }

  String name(int host) {
    return cluster.hosts().names().get(host);
  }

  /** Such as "node-1 has 94% of its CPU requested, and node-6 12%.", by the widest gap. */
  String contrast(int from, int to) {
    int resource =
        Arrays.stream(shown)
            .boxed()
            .max(Comparator.comparingLong(r -> percent(from, r) - percent(to, r)))
            .orElse(0);
    return "%s has %d%% of its %s requested, and %s %d%%."
        .formatted(
            name(from), percent(from, resource), label(resource), name(to), percent(to, resource));
  }

  /** What a container adds to a host, or with a sign of -1 takes from it. */
  HostLoads.Shift shift(String target, int container, int host, int sign) {
    return new HostLoads.Shift(
        target, name(host), amounts(cluster.containers().demand()[container], sign));
  }

  HostLoads loads(List<HostLoads.Shift> shifts, Optional<String> draining) {
    return new HostLoads(
        Arrays.stream(shown)
            .mapToObj(r -> new HostLoads.Resource(label(r), cluster.resources().get(r).unit()))
            .toList(),
        IntStream.range(0, cluster.hosts().count())
            .mapToObj(
                host ->
                    new HostLoads.Host(
                        name(host),
                        amounts(cluster.hosts().capacity()[host], 1),
                        amounts(used[host], 1),
                        mark(survey.hosts().get(host), draining)))
            .toList(),
        shifts);
  }

  private static Optional<String> mark(Host host, Optional<String> draining) {
    if (draining.equals(Optional.of(host.name()))) {
      return Optional.of("draining");
    }
    return host.whyClosed().map(why -> host.cordoned() ? "cordoned" : "closed");
  }

  private List<Double> amounts(long[] grains, int sign) {
    return Arrays.stream(shown)
        .mapToObj(r -> sign * grains[r] / cluster.resources().get(r).grainsPerUnit())
        .toList();
  }

  private long percent(int host, int resource) {
    long capacity = cluster.hosts().capacity()[host][resource];
    return capacity == 0 ? 0 : Math.round(100.0 * used[host][resource] / capacity);
  }

  private String label(int resource) {
    String name = cluster.resources().get(resource).name();
    return name.equals("cpu") ? "CPU" : name;
  }
}
