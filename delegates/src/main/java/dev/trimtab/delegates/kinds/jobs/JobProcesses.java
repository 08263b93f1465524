package dev.trimtab.delegates.kinds.jobs;

import dev.trimtab.connectors.store.Plan;
import java.util.Set;

/** What a dispatcher needs of the engine. */
public interface JobProcesses {
  /** In one transaction of the engine, which the joining store's writes share. */
  void atomically(Runnable work);

  /** Starts {@link Dispatching#ROUND}, and returns its run's id. It goes on after the commit. */
  String startRound();

  /** Takes the task of a plan that was superseded away from its approvers. */
  void withdrawTask(Plan plan);

  /** Has a job's run look at it again. Does nothing unless the run is waiting for that. */
  void wake(String runId);

  /** Those of the runs whose process instances still exist. */
  Set<String> alive(Set<String> runIds);
}
