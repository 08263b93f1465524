package dev.trimtab.delegates.engine.steps;

import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.util.Map;
import org.camunda.bpm.engine.BadUserRequestException;
import org.camunda.bpm.engine.impl.cfg.AbstractProcessEnginePlugin;
import org.camunda.bpm.engine.impl.cfg.ProcessEngineConfigurationImpl;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.CollectionUtils;

/**
 * A worker's result is checked as it completes its task. These are its other ways into a run, which
 * no listener sees: a failure can carry variables, and an error would end the observation unheard.
 */
final class NarrowWorkers extends AbstractProcessEnginePlugin {
  private final ObjectProvider<Callers> callers;

  NarrowWorkers(ObjectProvider<Callers> callers) {
    this.callers = callers;
  }

  @Override
  public void preInit(ProcessEngineConfigurationImpl engine) {
    engine.setExternalTaskService(new Service(callers));
  }

  private static final class Service extends CountedTries {
    Service(ObjectProvider<Callers> callers) {
      super(callers);
    }

    @Override
    public void handleFailure(
        String task,
        String worker,
        String message,
        String details,
        int retries,
        long wait,
        @Nullable Map<String, Object> variables,
        @Nullable Map<String, Object> localVariables) {
      if (!CollectionUtils.isEmpty(variables) || !CollectionUtils.isEmpty(localVariables)) {
        refuseForCalibration(task, "A calibration's failure takes no variables.");
      }
      super.handleFailure(task, worker, message, details, retries, wait, variables, localVariables);
    }

    @Override
    public void handleBpmnError(
        String task, String worker, String code, String message, Map<String, Object> variables) {
      refuseForCalibration(task, "A calibration is completed or fails. It has no BPMN error.");
      super.handleBpmnError(task, worker, code, message, variables);
    }

    private void refuseForCalibration(String task, String message) {
      var query = createExternalTaskQuery().externalTaskId(task).topicName(CalibrationJob.TOPIC);
      if (callers.getObject().asTrimtab(query::count) > 0) {
        throw new BadUserRequestException(message);
      }
    }
  }
}
