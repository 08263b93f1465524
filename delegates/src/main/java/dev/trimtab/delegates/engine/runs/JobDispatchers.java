package dev.trimtab.delegates.engine.runs;

import dev.trimtab.connectors.store.Plan;
import dev.trimtab.delegates.engine.Loops;
import dev.trimtab.delegates.engine.settings.TrimtabSettings;
import dev.trimtab.delegates.kinds.jobs.ClusterDispatcher;
import dev.trimtab.delegates.kinds.jobs.Dispatching;
import dev.trimtab.delegates.kinds.jobs.JobProcesses;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.camunda.bpm.engine.RuntimeService;
import org.camunda.bpm.engine.runtime.ProcessInstance;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** A dispatcher for each cluster that runs batch jobs, and their way to the engine. */
public final class JobDispatchers implements JobProcesses {
  private final RuntimeService runtime;
  private final TransactionTemplate transaction;
  private final Map<String, ClusterDispatcher> byCluster = new TreeMap<>();

  JobDispatchers(
      Loops loops,
      Dispatching kind,
      TrimtabSettings settings,
      RuntimeService runtime,
      PlatformTransactionManager transactions) {
    this.runtime = runtime;
    this.transaction = new TransactionTemplate(transactions);
    for (String cluster : kind.sites().keySet()) {
      byCluster.put(
          cluster,
          new ClusterDispatcher(
              loops.independent(), loops.joining(), kind, cluster, this, settings.dispatch()));
    }
  }

  public Map<String, ClusterDispatcher> byCluster() {
    return Collections.unmodifiableMap(byCluster);
  }

  @Override
  public void atomically(Runnable work) {
    transaction.executeWithoutResult(any -> work.run());
  }

  @Override
  public String startRound() {
    return runtime.startProcessInstanceByKey(Dispatching.ROUND).getId();
  }

  @Override
  public void withdrawTask(Plan plan) {
    plan.instanceId().ifPresent(instance -> tell(instance, "plan-superseded"));
  }

  @Override
  public void wake(String runId) {
    tell(runId, "job-changed");
  }

  @Override
  public Set<String> alive(Set<String> runIds) {
    return runtime.createProcessInstanceQuery().processInstanceIds(runIds).list().stream()
        .map(ProcessInstance::getId)
        .collect(Collectors.toSet());
  }

  private void tell(String instance, String message) {
    runtime.createMessageCorrelation(message).processInstanceId(instance).correlateAll();
  }
}
