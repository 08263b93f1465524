package dev.trimtab.delegates.engine.steps;

import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.camunda.bpm.engine.impl.cmd.DefaultJobRetryCmd;
import org.camunda.bpm.engine.impl.persistence.entity.JobEntity;
import org.camunda.bpm.engine.impl.util.ClockUtil;

/**
 * Makes an operator's Retry act at once. The engine also waits after a step's last failure, so for
 * up to five minutes the button would seem to do nothing.
 */
final class PromptRetries extends AbstractProcessEnginePlugin {
  @Override
  public void postInit(ProcessEngineConfigurationImpl engine) {
    engine.setFailedJobCommandFactory(
        (jobId, failure) ->
            new DefaultJobRetryCmd(jobId, failure) {
              @Override
              protected void decrementRetries(JobEntity job) {
                super.decrementRetries(job);
                if (job.getRetries() == 0) {
                  job.setDuedate(ClockUtil.getCurrentTime());
                }
              }
            });
  }
}
