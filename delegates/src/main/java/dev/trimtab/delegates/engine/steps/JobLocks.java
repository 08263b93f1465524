package dev.trimtab.delegates.engine.steps;

import dev.trimtab.delegates.engine.Stores;
import java.time.Duration;
import java.util.Date;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.camunda.bpm.engine.ProcessEngine;
import org.camunda.bpm.engine.delegate.JavaDelegate;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Renews the locks of the jobs that this node is working on. Locks can then be short, so that a
 * dead node's jobs resume soon, without a long step being started a second time.
 */
public final class JobLocks {
  private final Set<String> busyInstances = ConcurrentHashMap.newKeySet();
  private final JdbcTemplate jdbc;
  private final ProcessEngineConfigurationImpl engine;

  JobLocks(Stores stores, ProcessEngine engine) {
    this.jdbc = new JdbcTemplate(stores.ownPool());
    this.engine = (ProcessEngineConfigurationImpl) engine.getProcessEngineConfiguration();
  }

  JavaDelegate holding(JavaDelegate step) {
    return execution -> {
      busyInstances.add(execution.getProcessInstanceId());
      try {
        step.execute(execution);
      } finally {
        busyInstances.remove(execution.getProcessInstanceId());
      }
    };
  }

  public Duration lockTime() {
    return Duration.ofMillis(engine.getJobExecutor().getLockTimeInMillis());
  }

  /** The engine has no call for this. The row's revision stays, so the job can still finish. */
  public void renew() {
    for (String instance : busyInstances) {
      jdbc.update(
          "update "
              + engine.getDatabaseTablePrefix()
              + "ACT_RU_JOB set LOCK_EXP_TIME_ = ?"
              + " where PROCESS_INSTANCE_ID_ = ? and LOCK_OWNER_ = ?",
          Date.from(ClockUtil.getCurrentTime().toInstant().plus(lockTime())),
          instance,
          engine.getJobExecutor().getLockOwner());
    }
  }
}
