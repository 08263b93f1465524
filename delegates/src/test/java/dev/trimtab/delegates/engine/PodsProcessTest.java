package dev.trimtab.delegates.engine;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.trimtab.algorithms.plan.Overview;
import dev.trimtab.algorithms.plan.Skip;
import dev.trimtab.connectors.pods.Workload;
import dev.trimtab.connectors.simulation.SimulatedPods;
import dev.trimtab.delegates.engine.runs.RunStatus;
import dev.trimtab.delegates.loop.planning.Reverting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.camunda.bpm.engine.runtime.ProcessInstance;

/** For the processes that place pods on the simulator's eight hosts, of which five are full. */
abstract class PodsProcessTest extends ProcessTest {
  private static final int MOST_LOOKS = 100;

  SimulatedPods pods(String cluster) {
    return clusters.simulated().get(cluster).pods();
  }

  List<String> hostsOf(String cluster, Workload workload) {
    return pods(cluster).find(workload).stream()
        .flatMap(found -> found.pods().stream())
        .flatMap(pod -> pod.host().stream())
        .sorted()
        .toList();
  }

  Overview overview(ProcessInstance run) {
    return store.overviews().of(plan(run).id());
  }

  Map<String, String> skipped(ProcessInstance run) {
    return store.plans().skipped(plan(run).id()).stream()
        .collect(toMap(Skip::target, Skip::reason));
  }

  ProcessInstance revert(ProcessInstance run) {
    return start(Reverting.PROCESS, Map.of("planId", plan(run).id()));
  }

  ProcessInstance carriedOut(ProcessInstance run) {
    approve(run);
    finish(run, () -> {});
    return run;
  }

  /** Looks until the run ends or has an incident, with a check after each look. */
  void finish(ProcessInstance run, Runnable check) {
    for (int looks = 0; status(run).state() == RunStatus.State.RUNNING; looks++) {
      assertThat(looks).isLessThan(MOST_LOOKS);
      passWallTime(Duration.ofMinutes(1));
      pass(Duration.ofMinutes(10));
      check.run();
    }
  }
}
