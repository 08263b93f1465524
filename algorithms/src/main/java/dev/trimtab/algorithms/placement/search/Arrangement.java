package dev.trimtab.algorithms.placement.search;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.terms.Fee;
import dev.trimtab.algorithms.placement.terms.LoadCost;
import dev.trimtab.algorithms.placement.terms.Terms;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A layout with its costs. */
final class Arrangement {
  private final Problem problem;
  private final Layout layout;
  private final LoadCost[] loads;
  private final Fee[] fees;
  private int moves;

  Arrangement(Problem problem, int[] start) {
    this.problem = problem;
    layout = Layout.of(problem.cluster().arranged(start));
    loads =
        Terms.ofLoads(
            problem,
            IntStream.range(0, problem.cluster().hosts().count())
                .mapToObj(layout::used)
                .toArray(long[][]::new));
    fees = Terms.ofFees(problem);
  }

  boolean descend(int container, int from, int to) {
    Cluster cluster = problem.cluster();
    if (from == NOWHERE
        || from == to
        || moves >= problem.maxMoves()
        || cluster.containers().pinned().get(container)
        || cluster.hosts().closed().get(from)
        || !layout.admits(container, to)) {
      return false;
    }
    double before = cost(container, from, to);
    if (!layout.tryShift(container, from, to)) {
      return false;
    }
    if (cost(container, to, from) < before) {
      moves += from == cluster.containers().host()[container] ? 1 : 0;
      return true;
    }
    layout.leave(container, to);
    layout.arrive(container, from);
    return false;
  }

  private double cost(int container, int host, int other) {
    return Arrays.stream(loads)
            .mapToDouble(
                load -> load.at(host, layout.used(host)) + load.at(other, layout.used(other)))
            .sum()
        + Arrays.stream(fees).mapToDouble(fee -> fee.at(container, host)).sum();
  }
}
