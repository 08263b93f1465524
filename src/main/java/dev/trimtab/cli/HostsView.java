package dev.trimtab.cli;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.plan.Chart;
import dev.trimtab.cli.Grid.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How full each host is, before and after a plan.
 *
 * @param after the host of every container once the plan is carried out
 */
@SuppressWarnings("ArrayRecordComponent")
record HostsView(Cluster cluster, int[] after) {
  private static final int MOST_POINTS = 1000;

  /** More resources than this have their charts, but would make the table too wide. */
  private static final int MOST_LISTED_RESOURCES = 4;

  private static final int BEFORE_PEN = 1;
  private static final int AFTER_PEN = 0;

  /** For each resource, the hosts from the fullest to the emptiest. An even cluster is flat. */
  List<Chart> charts() {
    var before = new Loads(cluster, cluster.containers().host());
    var then = new Loads(cluster, after);
    return IntStream.range(0, cluster.resources().size())
        .mapToObj(
            r ->
                new Chart(
                    "Share of " + cluster.resources().get(r).name() + " in use",
                    "%",
                    List.of(
                        before.curve("Before", BEFORE_PEN, r), then.curve("After", AFTER_PEN, r)),
                    List.of(),
                    new Chart.Across("Hosts, fullest first", "")))
        .toList();
  }

  Listing listing() {
    var before = new Loads(cluster, cluster.containers().host());
    var then = new Loads(cluster, after);
    int listed = Math.min(MOST_LISTED_RESOURCES, cluster.resources().size());
    List<String> headings = new ArrayList<>(List.of("Host", "Containers before", "after"));
    for (int r = 0; r < listed; r++) {
      headings.addAll(List.of(cluster.resources().get(r).name() + " before", "after"));
    }
    return new Listing(
        "Hosts",
        headings,
        cluster.hosts().count(),
        host -> {
          List<Entry> row = new ArrayList<>(List.of(Entry.of(cluster.hosts().names().get(host))));
          addChange(row, Entry.count(before.containers[host]), Entry.count(then.containers[host]));
          for (int r = 0; r < listed; r++) {
            addChange(row, before.entry(host, r), then.entry(host, r));
          }
          return row;
        });
  }

  private static void addChange(List<Entry> row, Entry before, Entry after) {
    row.addAll(List.of(before, after.after(before)));
  }

  private static final class Loads {
    final long[][] capacity;
    final long[][] used;
    final int[] containers;

    Loads(Cluster cluster, int[] host) {
      capacity = cluster.hosts().capacity();
      used = Costs.used(cluster, host);
      containers = new int[capacity.length];
      IntStream.of(host).filter(on -> on != NOWHERE).forEach(on -> containers[on]++);
    }

    Entry entry(int host, int resource) {
      return capacity[host][resource] > 0
          ? Entry.of(percent(host, resource), 1, "%")
          : Entry.UNKNOWN;
    }

    Chart.Line curve(String label, int pen, int resource) {
      double[] rising =
          IntStream.range(0, capacity.length)
              .filter(host -> capacity[host][resource] > 0)
              .mapToDouble(host -> percent(host, resource))
              .sorted()
              .toArray();
      int points = Math.min(MOST_POINTS, rising.length);
      List<Double> ranks = new ArrayList<>();
      List<@Nullable Float> shares = new ArrayList<>();
      for (long point = 0; point < points; point++) {
        int rank = (int) (point * (rising.length - 1) / Math.max(1, points - 1));
        ranks.add(rank + 1.0);
        shares.add(Math.round(10 * rising[rising.length - 1 - rank]) / 10f);
      }
      return new Chart.Curve(label, "line", pen, ranks, shares, List.of());
    }

    private double percent(int host, int resource) {
      return 100.0 * used[host][resource] / capacity[host][resource];
    }
  }
}
