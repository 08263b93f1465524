package dev.trimtab.cli;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.cli.Grid.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A solution to an instance of the ROADEF/EURO 2012 challenge, in the challenge's words.
 *
 * @param solution each process's machine
 */
@SuppressWarnings("ArrayRecordComponent")
record RoadefView(Problem problem, int[] solution) {
  private record Part(String label, Class<? extends Cost> kind) {}

  private static final List<Part> PARTS =
      List.of(
          new Part("Load", Cost.Overload.class),
          new Part("Balance", Cost.Stranding.class),
          new Part("Process moves", Cost.MovePrice.class),
          new Part("Service moves", Cost.Disruption.class),
          new Part("Machine moves", Cost.Distance.class));

  Outcome outcome(String name) {
    Cluster cluster = problem.cluster();
    int[] original = cluster.containers().host();
    int[] moved =
        IntStream.range(0, solution.length).filter(p -> solution[p] != original[p]).toArray();
    return new Outcome(
        "Reassigning the processes of " + name,
        List.of(
            "Moved %s of %s processes, on %s."
                .formatted(
                    Words.number(moved.length),
                    Words.number(solution.length),
                    Words.counted(cluster.hosts().count(), "machine"))),
        comparison(original),
        new Listing(
            "Moves",
            List.of("Process", "From machine", "To machine"),
            moved.length,
            row ->
                IntStream.of(moved[row], original[moved[row]], solution[moved[row]])
                    .mapToObj(number -> Entry.of(number, 0, ""))
                    .toList()),
        "",
        List.of(),
        new HostsView(cluster, solution));
  }

  private Grid comparison(int[] original) {
    List<Grid.Row> rows = new ArrayList<>();
    long totalBefore = 0;
    long totalAfter = 0;
    for (Part part : PARTS) {
      long before = cost(part, original);
      long after = cost(part, solution);
      rows.add(row(part.label, before, after));
      totalBefore += before;
      totalAfter += after;
    }
    rows.add(row("Total", totalBefore, totalAfter));
    return new Grid(List.of("Cost", "Before", "After"), rows);
  }

  private long cost(Part part, int[] host) {
    List<Cost> costs = problem.costs().stream().filter(part.kind::isInstance).toList();
    return Math.round(Costs.total(new Problem(problem.cluster(), costs), host));
  }

  private static Grid.Row row(String label, long before, long after) {
    return new Grid.Row(List.of(Entry.of(label), Entry.count(before), Entry.count(after)), "");
  }
}
