package dev.trimtab.algorithms.placement;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.search.Layout;
import dev.trimtab.algorithms.placement.terms.Term;
import dev.trimtab.algorithms.placement.terms.Terms;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the search's terms to the plain costs. */
class IncrementalCostTest {
  @Property(tries = 200, seed = "1")
  void aMovesIncrementalCostEqualsTheCostWorkedOutAfresh(@ForAll long seed) {
    RandomClusters random = new RandomClusters(seed);
    Cluster cluster = random.cluster(0.1);
    for (Cost cost : random.costs(cluster)) {
      Problem problem = new Problem(cluster, List.of(cost));
      Running running = new Running(problem);
      assertThat(running.total())
          .as("%s", cost)
          .isCloseTo(Costs.total(problem, running.host), within(1e-9));
      for (int step = 0; step < 10; step++) {
        running.shift(random.below(running.host.length), random.below(cluster.hosts().count()));
        assertThat(running.total())
            .as("%s", cost)
            .isCloseTo(Costs.total(problem, running.host), within(1e-9));
      }
    }
  }

  /** A problem's cost as the search's pieces keep it. */
  private static final class Running {
    private final Problem problem;
    private final int[] host;
    private final Layout layout;
    private final Term[] terms;
    private final long[][] usedAtStart;
    private double ofTerms;

    Running(Problem problem) {
      this.problem = problem;
      host = problem.cluster().containers().host().clone();
      layout = Layout.of(problem.cluster());
      usedAtStart = Costs.used(problem.cluster(), host);
      terms = Terms.ofCosts(problem);
      ofTerms = Arrays.stream(terms).mapToDouble(Term::whenEmpty).sum();
      placed().forEach(container -> step(container, 1));
    }

    void shift(int container, int to) {
      if (host[container] != NOWHERE && isBalanced(host[container]) && isBalanced(to)) {
        layout.leave(container, host[container]);
        step(container, -1);
        host[container] = to;
        layout.arrive(container, to);
        step(container, 1);
      }
    }

    double total() {
      double loads =
          Arrays.stream(Terms.ofLoads(problem, usedAtStart))
              .flatMapToDouble(
                  load ->
                      IntStream.range(0, usedAtStart.length)
                          .mapToDouble(h -> load.at(h, layout.used(h))))
              .sum();
      double fees =
          Arrays.stream(Terms.ofFees(problem))
              .flatMapToDouble(fee -> placed().mapToDouble(c -> fee.at(c, host[c])))
              .sum();
      return ofTerms + loads + fees;
    }

    /** Moves between such hosts leave the joint share in use as it is, as the search assumes. */
    private boolean isBalanced(int one) {
      Hosts hosts = problem.cluster().hosts();
      return !hosts.closed().get(one)
          && Arrays.stream(hosts.capacity()[one]).allMatch(has -> has > 0);
    }

    private IntStream placed() {
      return IntStream.range(0, host.length).filter(container -> host[container] != NOWHERE);
    }

    private void step(int container, int sign) {
      for (Term term : terms) {
        ofTerms += term.step(container, host[container], sign);
      }
    }
  }
}
