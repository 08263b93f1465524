package dev.trimtab.delegates.engine.runs;

import dev.trimtab.connectors.simulation.SimulatedCluster;
import dev.trimtab.connectors.store.JobState;
import dev.trimtab.connectors.store.PlanState;
import dev.trimtab.connectors.store.Run;
import dev.trimtab.connectors.store.Store;
import dev.trimtab.connectors.store.StoredEpoch;
import dev.trimtab.delegates.engine.Clusters;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import java.time.Duration;

/**
 * Moves simulated clusters' time. It stands still while a run plans or waits for a person, unless
 * another plan is being applied or a job is under way, which would otherwise never end.
 */
record SimulatedClocks(Store store, Clusters clusters, TrimtabSettings settings) {
  void tick(Duration wallTime) {
    settings
        .clusters()
        .forEach(
            (name, cluster) -> {
              SimulatedCluster simulation = clusters.simulated().get(name);
              if (simulation != null && cluster.simulatedSpeed() > 0 && mayMove(name)) {
                simulation.advance(wallTime.multipliedBy(cluster.simulatedSpeed()));
              }
            });
  }

  private boolean mayMove(String cluster) {
    return store.jobs().counts(cluster).stream().anyMatch(jobs -> jobs.state() != JobState.ASKING)
        || store.runs().open().stream()
            .noneMatch(run -> run.cluster().equals(cluster) && !steers(run))
        || store.plans().open().stream()
            .anyMatch(plan -> plan.cluster().equals(cluster) && plan.state() == PlanState.APPLYING);
  }

  /** An epoch in force waits for nothing but time. */
  private boolean steers(Run run) {
    return store.epochs().ofRun(run.id()).flatMap(StoredEpoch::beganAt).isPresent();
  }
}
