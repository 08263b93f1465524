package dev.trimtab.delegates.kinds.placement;

import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.plan.Figure;
import dev.trimtab.algorithms.plan.Saving;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The two costs, as plans and the ledger state them. */
final class Gains {
  static final String IMBALANCE = "imbalance";
  static final String COMMUNICATION = "communication";

  /** Squared percentage points: hosts that are all 10 off the mean in one resource make 100. */
  private static final double POINTS = 10_000;

  private Gains() {}

  static double points(Costs costs) {
    return POINTS * costs.imbalance();
  }

  static Costs between(Costs before, Costs after) {
    return new Costs(
        before.imbalance() - after.imbalance(), before.communication() - after.communication());
  }

  /** Without the pods that have no host, which would count as apart from all their peers. */
  static Costs ofRunning(Cluster cluster) {
    Containers all = cluster.containers();
    int[] running =
        IntStream.range(0, all.count()).filter(c -> all.host()[c] != Containers.NOWHERE).toArray();
    return Costs.of(
        cluster.with(
            new Containers(
                Arrays.stream(running).mapToObj(all.names()::get).toList(),
                Arrays.stream(running).map(c -> all.service()[c]).toArray(),
                Arrays.stream(running).mapToObj(c -> all.demand()[c]).toArray(long[][]::new),
                Arrays.stream(running).map(c -> all.host()[c]).toArray(),
                new BitSet())));
  }

  /** Of a move, against the placement that it started from. */
  static List<Saving> ofMove(Costs gain, Saving.Basis basis) {
    return savings(gain, Saving.BEFORE, basis);
  }

  /** Of a deployment. Nobody sees where kube-scheduler would have put it, so it stays modelled. */
  static List<Saving> ofLaunch(Costs gain) {
    return savings(gain, "a model of kube-scheduler's placement", Saving.Basis.MODELLED);
  }

  static List<Figure> figures(Costs before, Costs after) {
    return List.of(
        new Figure(
            "Imbalance",
            points(before),
            points(after),
            "points",
            "How unevenly the open hosts are filled: the variance of their requested shares in"
                + " percent, summed over resources. Lower is better."),
        new Figure(
            "Communication",
            before.communication(),
            after.communication(),
            "pairs",
            "Pairs of one application's pods that are on different hosts. Lower is better."));
  }

  private static List<Saving> savings(Costs gain, String baseline, Saving.Basis basis) {
    return List.of(
        new Saving(IMBALANCE, points(gain), "points", baseline, basis),
        new Saving(COMMUNICATION, gain.communication(), "pairs", baseline, basis));
  }
}
