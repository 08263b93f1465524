package dev.trimtab.algorithms.placement.terms;

import static dev.trimtab.algorithms.placement.model.Containers.NOWHERE;

import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Cost;
import dev.trimtab.algorithms.placement.model.Problem;
import dev.trimtab.algorithms.placement.model.Rule;
import dev.trimtab.algorithms.placement.model.Services;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the pieces that evaluate a cluster's rules and a problem's costs. */
public final class Terms {
  private Terms() {}

  /** Capacity and transient use are not among them: they depend on amounts alone. */
  public static RuleTerm[] ofRules(Cluster cluster) {
    List<RuleTerm> terms = new ArrayList<>();
    for (Rule rule : cluster.rules()) {
      if (rule instanceof Rule.Conflict conflict) {
        terms.add(new ConflictTerm(cluster, conflict));
      } else if (rule instanceof Rule.Eligibility eligibility) {
        terms.add(new EligibilityTerm(cluster, eligibility));
      } else if (rule instanceof Rule.Interference interference) {
        terms.add(new InterferenceTerm(cluster, interference));
      } else if (rule instanceof Rule.Spread spread) {
        terms.add(new SpreadTerm(cluster, spread));
      } else if (rule instanceof Rule.Skew skew) {
        terms.add(new SkewTerm(cluster, skew));
      } else if (rule instanceof Rule.CoLocation coLocation) {
        terms.add(new CoLocationTerm(cluster, coLocation));
      }
    }
    return terms.toArray(RuleTerm[]::new);
  }

  /** For each service in turn, the indices of the terms that concern it. */
  public static Stream<int[]> concerning(RuleTerm[] terms, Services services) {
    Lists byService = new Lists(services.count());
    IntStream.range(0, terms.length)
        .forEach(i -> terms[i].services().forEach(own -> byService.add(own, i)));
    return Arrays.stream(byService.toArrays());
  }

  public static Term[] ofCosts(Problem problem) {
    List<Term> terms = new ArrayList<>();
    for (Cost cost : problem.costs()) {
      if (cost instanceof Cost.Pairs pairs) {
        terms.add(new PairsTerm(problem.cluster(), pairs));
      } else if (cost instanceof Cost.Traffic traffic) {
        terms.add(new TrafficTerm(problem.cluster(), traffic));
      } else if (cost instanceof Cost.Disruption disruption) {
        terms.add(new DisruptionTerm(problem.cluster(), disruption));
      }
    }
    return terms.toArray(Term[]::new);
  }

  /** {@code used} is what each host holds when the search starts. */
  public static LoadCost[] ofLoads(Problem problem, long[][] used) {
    List<LoadCost> costs = new ArrayList<>();
    for (Cost cost : problem.costs()) {
      if (cost instanceof Cost.Imbalance imbalance) {
        costs.add(new ImbalanceCost(problem.cluster(), imbalance, used));
      } else if (cost instanceof Cost.Overload overload) {
        costs.add(overload(overload));
      } else if (cost instanceof Cost.Stranding stranding) {
        costs.add(stranding(problem.cluster().hosts().capacity(), stranding));
      }
    }
    return costs.toArray(LoadCost[]::new);
  }

  public static Fee[] ofFees(Problem problem) {
    int[] home = problem.cluster().containers().host();
    List<Fee> fees = new ArrayList<>();
    for (Cost cost : problem.costs()) {
      if (cost instanceof Cost.MovePrice move) {
        fees.add((c, host) -> home[c] == host || home[c] == NOWHERE ? 0 : move.price()[c]);
      } else if (cost instanceof Cost.Distance far) {
        fees.add((c, host) -> home[c] == NOWHERE ? 0 : far.weight() * far.between()[home[c]][host]);
      }
    }
    return fees.toArray(Fee[]::new);
  }

  private static LoadCost overload(Cost.Overload cost) {
    double[] weight = cost.weight();
    return (host, used) -> {
      long[] safe = cost.safe()[host];
      double sum = 0;
      for (int r = 0; r < safe.length; r++) {
        long over = used[r] - safe[r];
        sum += weight[r] * (double) (over & ~(over >> 63)); // max(0, over) without a branch
      }
      return sum;
    };
  }

  private static LoadCost stranding(long[][] capacity, Cost.Stranding cost) {
    return (host, used) -> {
      long free = capacity[host][cost.resource()] - used[cost.resource()];
      long partnerFree = capacity[host][cost.partner()] - used[cost.partner()];
      return cost.weight() * Math.max(0, cost.ratio() * free - partnerFree);
    };
  }
}
