package dev.trimtab.cli;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;
import static java.util.stream.Collectors.joining;

import dev.trimtab.algorithms.placement.check.Breach;
import dev.trimtab.algorithms.placement.check.Checker;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.spectra.Figures;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.ClusterFolder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What {@code place} and {@code rebalance} both say about a cluster's folder. */
record FolderView(ClusterFolder folder) {
  /** Costs that differ by less than this share are the same sum in another order. */
  private static final double ROUNDING = 1e-9;

  Cluster cluster() {
    return folder.cluster();
  }

  /** The containers that have no host. */
  int[] waiting() {
    int[] host = cluster().containers().host();
    return IntStream.range(0, host.length).filter(c -> host[c] == NOWHERE).toArray();
  }

  String container(int container) {
    return cluster().containers().names().get(container);
  }

  String service(int container) {
    return cluster().services().names().get(cluster().containers().service()[container]);
  }

  /** Empty for nowhere. */
  String host(int host) {
    return host == NOWHERE ? "" : cluster().hosts().names().get(host);
  }

  Grid comparison(List<Grid.Row> rows) {
    return new Grid(
        List.of("Cluster", "Imbalance", communication(), "Hosts in use", "With no host"), rows);
  }

  /** One row of the comparison. */
  Grid.Row standing(String label, int[] host, Costs costs) {
    return new Grid.Row(
        List.of(
            Entry.of(label),
            figure(costs.imbalance()),
            hasTraffic()
                ? figure(costs.communication())
                : Entry.count((long) costs.communication()),
            Entry.count(Arrays.stream(host).filter(on -> on != NOWHERE).distinct().count()),
            Entry.count(Arrays.stream(host).filter(on -> on == NOWHERE).count())),
        "");
  }

  /** Such as "imbalance 88% lower, remote traffic unchanged". */
  String changes(Costs from, Costs to) {
    return "imbalance %s, %s %s"
        .formatted(
            change(from.imbalance(), to.imbalance()),
            communication().toLowerCase(Locale.ROOT),
            change(from.communication(), to.communication()));
  }

  private static String change(double from, double to) {
    if (Math.abs(to - from) <= ROUNDING * Math.max(from, to)) {
      return "unchanged";
    }
    String direction = to < from ? "lower" : "higher";
    return from > 0 ? Figures.of(100 * Math.abs(to / from - 1)) + "% " + direction : direction;
  }

  /** What was read, what was left out, and what is still wrong once the containers are there. */
  List<String> opening(int[] after) {
    Cluster cluster = cluster();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Read %s and %s, with %s, from %s."
            .formatted(
                Words.counted(cluster.hosts().count(), "host"),
                Words.counted(cluster.containers().count(), "container"),
                cluster.resources().stream().map(Resource::name).collect(joining(", ")),
                folder.files().stream()
                    .map(file -> file.getFileName().toString())
                    .collect(joining(", "))));
    lines.addAll(folder.notes());
    List<Breach> broken = breaches(cluster, after);
    // The checker names a breach once for each container that has a part in it.
    long count = broken.stream().map(Breach::detail).distinct().count();
    if (count > 0) {
      lines.add(
          "The cluster already breaks rules, and the plan leaves %s, such as %s: %s."
              .formatted(
                  count == 1 ? "1 breach" : Words.number(count) + " breaches",
                  broken.get(0).rule(),
                  broken.get(0).detail()));
    }
    return lines;
  }

  /** Every breach, old ones too: as if all containers were only now put on these hosts. */
  static List<Breach> breaches(Cluster cluster, int[] host) {
    int[] nowhere = new int[host.length];
    Arrays.fill(nowhere, NOWHERE);
    Containers all = cluster.containers();
    var lifted = new Containers(all.names(), all.service(), all.demand(), nowhere, new BitSet());
    return Checker.placement(cluster.with(lifted), host);
  }

  private String communication() {
    return hasTraffic() ? "Remote traffic" : "Pairs apart";
  }

  private boolean hasTraffic() {
    return !cluster().services().traffic().isEmpty();
  }

  private static Entry figure(double value) {
    return new Entry(Figures.of(value), value);
  }
}
