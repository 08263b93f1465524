package dev.trimtab.delegates.kinds.placement;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trimtab.algorithms.placement.Method;
import dev.trimtab.algorithms.placement.check.Costs;
import dev.trimtab.algorithms.placement.model.Cluster;
import dev.trimtab.algorithms.placement.model.Containers;
import dev.trimtab.algorithms.placement.model.Hosts;
import dev.trimtab.algorithms.placement.model.Resource;
import dev.trimtab.algorithms.placement.model.Services;
import dev.trimtab.algorithms.plan.Action;
import dev.trimtab.algorithms.plan.Budget;
import dev.trimtab.algorithms.plan.LimitPolicy;
import dev.trimtab.algorithms.plan.Limits;
import dev.trimtab.algorithms.plan.Proposal;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Host;
import dev.trimtab.connectors.pods.Pod;
import dev.trimtab.connectors.pods.Survey;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.delegates.loop.Infeasible;
import dev.trimtab.delegates.loop.Inspection;
import dev.trimtab.delegates.loop.Owners;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two hosts of ten cores each, so that every answer can be worked out by hand. */
class ReassigningTest {
  private static final List<String> HOSTS = List.of("a", "b");

  private record Running(String app, String workload, int cores, int host) {}

  private final List<Running> running = new ArrayList<>();
  private final List<Integer> pinned = new ArrayList<>();
  private boolean leaving;

  @Test
  void aPodThatWouldOverloadAnyHostIsNotMoved() {
    run("giant", 1, 9, 0);

    Proposal<Spot> plan = rebalance();

    assertThat(plan.actions()).isEmpty();
    assertThat(plan.skipped()).extracting(Skip::reason).contains("No move is worth its price.");
  }

  @Test
  void aDrainPromisesOnlyTheMovesThatThereIsRoomFor() {
    run("web", 10, 1, 0);
    run("database", 1, 7, 1);

    Proposal<Spot> plan = drain(LimitPolicy.DEFAULT);

    assertThat(moves(plan)).hasSize(3);
    assertThat(plan.skipped()).hasSize(7).allMatch(skip -> skip.reason().contains("cpu"));
  }

  @Test
  void aDrainMovesOneReplicaAtATimeAndNoMoreThanAPlanHolds() {
    run("web", 5, 1, 0);

    Proposal<Spot> plan = drain(new LimitPolicy(4, 1, 1, Duration.ZERO));

    assertThat(plan.actions()).hasSize(4);
    assertThat(moves(plan))
        .allMatch(move -> move.sequencing().prerequisites().contains("host a"))
        .extracting(move -> move.sequencing().wave())
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(plan.skipped()).hasSize(2).allMatch(skip -> skip.reason().contains("limit"));
  }

  /** Hosts at 40% and 0% are each 20 points off their mean: an imbalance of 400. */
  @ParameterizedTest
  @CsvSource({"399, true", "401, false"})
  void aScheduleProposesOncePastTheImbalanceThreshold(double threshold, boolean due) {
    run("one", 1, 2, 0);
    run("other", 1, 2, 0);

    assertThat(isDue(rebalance(), threshold, 1)).isEqualTo(due);
  }

  /** The hosts are even. Of the three pairs that are apart, only the database's fits on no host. */
  @ParameterizedTest
  @CsvSource({"0.2, true", "0.66, true", "0.67, false"})
  void aScheduleProposesOncePastTheCommunicationThreshold(double threshold, boolean due) {
    for (String app : List.of("shop", "mail")) {
      running.add(new Running(app, app + "-web", 1, 0));
      running.add(new Running(app, app + "-api", 1, 1));
    }
    run("database", 1, 6, 0);
    run("database", 1, 6, 1);

    Proposal<Spot> plan = rebalance();

    assertThat(Costs.of(survey().cluster())).isEqualTo(new Costs(0, 3));
    assertThat(plan.actions()).hasSize(2);
    assertThat(isDue(plan, 200, threshold)).isEqualTo(due);
  }

  @Test
  void aHostThatAnAutoscalerIsRemovingIsNeitherDrainedNorOpenedAgain() {
    run("web", 2, 1, 0);
    leaving = true;
    Host cordoned = new Host("a", true, Optional.of("It is being removed."), true);

    assertThatThrownBy(() -> drain(LimitPolicy.DEFAULT))
        .isInstanceOf(Infeasible.class)
        .hasMessageContaining("An autoscaler is removing a");
    assertThat(Mover.inspectCordon(cordoned, Spot.ofHost("a", false)))
        .isInstanceOf(Inspection.Drifted.class);
  }

  @Test
  void aWorkloadIsNotCalledSkippedWhenOnlySomeOfItsPodsAre() {
    run("web", 4, 2, 0);
    run("database", 1, 1, 0);
    pinned.addAll(List.of(1, 4));

    Proposal<Spot> plan = rebalance();

    assertThat(plan.actions()).isNotEmpty();
    assertThat(plan.skipped())
        .contains(
            new Skip("lab/web", "For 1 of its 4 pods: It is not ready."),
            new Skip("lab/database", "It is not ready."));
  }

  private boolean isDue(Proposal<Spot> plan, double imbalance, double communication) {
    Reassigning kind =
        new Reassigning(
            Map.<String, PodSite>of()::get,
            new PlacementPolicy(Method.DEFAULT, 50, imbalance, communication),
            new Owners(Map.of()),
            Duration.ZERO);
    return kind.whyNotDue(survey(), plan).isEmpty();
  }

  private Proposal<Spot> rebalance() {
    return new BalancePlanner(50).plan(survey(), limits(LimitPolicy.DEFAULT), Budget.DEFAULT);
  }

  private Proposal<Spot> drain(LimitPolicy policy) {
    return new DrainPlanner("a", 50, Method.DEFAULT, Set.of())
        .plan(survey(), limits(policy), Budget.DEFAULT);
  }

  private static Limits limits(LimitPolicy policy) {
    return new Limits(policy, Instant.EPOCH, List.of());
  }

  private static List<Action<Spot>> moves(Proposal<Spot> plan) {
    return plan.actions().stream().filter(action -> !Spot.isCordon(action.change())).toList();
  }

  private void run(String workload, int replicas, int cores, int host) {
    IntStream.range(0, replicas)
        .forEach(replica -> running.add(new Running(workload, workload, cores, host)));
  }

  private Survey survey() {
    List<String> apps = running.stream().map(Running::app).distinct().toList();
    List<Running> services = running.stream().distinct().toList();
    List<Pod> pods = IntStream.range(0, running.size()).mapToObj(this::pod).toList();
    Cluster cluster =
        new Cluster(
            List.of(new Resource("cpu", "cores", 1, true)),
            new Hosts(HOSTS, new long[][] {{10}, {10}}, new BitSet()),
            new Services(
                services.stream().map(Running::workload).toList(),
                services.stream().mapToInt(one -> apps.indexOf(one.app())).toArray(),
                apps,
                List.of()),
            new Containers(
                pods.stream().map(Pod::path).toList(),
                running.stream().mapToInt(services::indexOf).toArray(),
                running.stream().map(one -> new long[] {one.cores()}).toArray(long[][]::new),
                running.stream().mapToInt(Running::host).toArray(),
                new BitSet()),
            List.of());
    List<Host> hosts =
        HOSTS.stream().map(name -> new Host(name, false, Optional.empty(), leaving)).toList();
    return new Survey(cluster, hosts, pods, List.of());
  }

  private Pod pod(int index) {
    String workload = running.get(index).workload();
    String name = workload + "-" + index;
    Optional<String> why = Optional.of("It is not ready.").filter(any -> pinned.contains(index));
    return new Pod(new Workload("lab", "Deployment", workload), name, name, true, why);
  }
}
