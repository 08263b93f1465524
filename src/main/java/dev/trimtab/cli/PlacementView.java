package dev.trimtab.cli;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.Placement;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.cli.Grid.Entry;
import dev.trimtab.connectors.tables.TableWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where new containers go, beside where the baselines would put them.
 *
 * @param late the baselines that would take too long, or had not finished when the time was up
 */
record PlacementView(FolderView folder, Trial chosen, List<Trial> baselines, List<Method> late) {
  /** One method's result. */
  record Trial(Method method, Placement placement, Costs costs) {
    static Trial of(Method method, Cluster cluster, Placement placement) {
      return new Trial(method, placement, Costs.of(cluster.arranged(placement.host())));
    }
  }

  /** A container that fits nowhere has an empty host, as it has in the input. */
  TableWriter<Integer> table() {
    return new TableWriter<Integer>()
        .text("container", folder::container)
        .text("host", container -> folder.host(chosen.placement.host()[container]));
  }

  List<Integer> rows() {
    return Arrays.stream(folder.waiting()).boxed().toList();
  }

  Outcome outcome(String name) {
    Cluster cluster = folder.cluster();
    int[] host = chosen.placement.host();
    int[] placed = Arrays.stream(folder.waiting()).filter(c -> host[c] != NOWHERE).toArray();
    List<Grid.Row> standings = new ArrayList<>();
    standings.add(folder.standing("Before", cluster.containers().host(), Costs.of(cluster)));
    baselines.forEach(trial -> standings.add(standing("By " + trial.method, trial)));
    standings.add(standing("After, by " + chosen.method, chosen));
    return new Outcome(
        "Hosts for the new containers of " + name,
        summary(placed.length),
        folder.comparison(standings),
        new Listing(
            "Placements",
            List.of("Container", "Service", "Host"),
            placed.length,
            row ->
                Stream.of(
                        folder.container(placed[row]),
                        folder.service(placed[row]),
                        folder.host(host[placed[row]]))
                    .map(Entry::of)
                    .toList()),
        "Fits nowhere",
        chosen.placement.unplaced(),
        new HostsView(cluster, host));
  }

  private Grid.Row standing(String label, Trial trial) {
    return folder.standing(label, trial.placement.host(), trial.costs);
  }

  private List<String> summary(int placed) {
    List<String> lines = new ArrayList<>(folder.opening(chosen.placement.host()));
    int left = chosen.placement.unplaced().size();
    if (placed + left == 0) {
      lines.add(
          "No container is waiting. To have one placed, empty its host; to move some, rebalance.");
      return lines;
    }
    lines.add(
        left == 0
            ? "Placed %s.".formatted(Words.counted(placed, "container"))
            : "Placed %s of %s, and found no host for %s."
                .formatted(
                    Words.number(placed),
                    Words.counted(placed + left, "container"),
                    Words.number(left)));
    for (Trial baseline : baselines) {
      // Costs are alike only where the same containers have a host.
      if (left == 0 && baseline.placement.unplaced().isEmpty()) {
        lines.add(
            "Compared with %s: %s."
                .formatted(baseline.method, folder.changes(baseline.costs, chosen.costs)));
      }
    }
    late.forEach(
        method ->
            lines.add(
                "Comparing with %s would take too long. For its costs, add --method %s."
                    .formatted(method, method)));
    return lines;
  }
}
