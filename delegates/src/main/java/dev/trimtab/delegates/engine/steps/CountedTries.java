package dev.trimtab.delegates.engine.steps;

import dev.trimtab.delegates.engine.security.Callers;
import dev.trimtab.delegates.engine.worker.Task;
import dev.trimtab.delegates.engine.worker.TaskQueue;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.util.Map;
import java.util.Objects;
import org.camunda.bpm.engine.OptimisticLockingException;
import org.camunda.bpm.engine.externaltask.ExternalTask;
import org.camunda.bpm.engine.externaltask.ExternalTaskQueryBuilder;
import org.camunda.bpm.engine.externaltask.FetchAndLockBuilder;
import org.camunda.bpm.engine.impl.ExternalTaskServiceImpl;
import org.camunda.bpm.engine.impl.interceptor.CommandContext;
import org.camunda.bpm.engine.impl.persistence.entity.ExternalTaskEntity;
import org.camunda.bpm.engine.impl.util.ClockUtil;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;

/**
 * Makes a lapsed lock cost a calibration one try, or a file that gets its worker killed would come
 * round for ever. A worker that fails or hands back is taken off its task, so one that is still
 * named on an expired lock has fallen silent.
 */
class CountedTries extends ExternalTaskServiceImpl {
  private static final String SILENT =
      "The worker %s fell silent while it held this observation. It may have been killed, as by a"
          + " memory limit. Give the workers more memory or fewer threads, then retry this step.";

  final ObjectProvider<Callers> callers;

  CountedTries(ObjectProvider<Callers> callers) {
    this.callers = callers;
  }

  @Override
  public FetchAndLockBuilder fetchAndLock() {
    countLapses();
    return super.fetchAndLock();
  }

  @Override
  public ExternalTaskQueryBuilder fetchAndLock(int most, String worker) {
    return fetchAndLock(most, worker, false);
  }

  @Override
  public ExternalTaskQueryBuilder fetchAndLock(int most, String worker, boolean byPriority) {
    countLapses();
    return super.fetchAndLock(most, worker, byPriority);
  }

  @Override
  public void lock(String task, String worker, long millis) {
    if (millis > TaskQueue.NO_TIME.toMillis()) {
      super.lock(task, worker, millis);
    } else {
      letGo(task, () -> super.lock(task, worker, millis));
    }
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
      @Nullable Map<String, Object> locals) {
    letGo(
        task,
        () ->
            super.handleFailure(task, worker, message, details, retries, wait, variables, locals));
  }

  private void letGo(String id, Runnable lastCall) {
    commandExecutor.execute(
        context -> {
          lastCall.run();
          ExternalTaskEntity task = context.getExternalTaskManager().findExternalTaskById(id);
          if (task.getTopicName().equals(CalibrationJob.TOPIC)) {
            task.setWorkerId(null);
          }
          return task;
        });
  }

  private void countLapses() {
    try {
      callers.getObject().asTrimtab(() -> commandExecutor.execute(this::failLapsed));
    } catch (OptimisticLockingException overtaken) {
      // Another fetch has counted it, or its worker is back.
    }
  }

  private @Nullable Void failLapsed(CommandContext context) {
    for (ExternalTask expired :
        createExternalTaskQuery()
            .topicName(CalibrationJob.TOPIC)
            .active()
            .withRetriesLeft()
            .lockExpirationBefore(ClockUtil.getCurrentTime())
            .list()) {
      if (expired.getWorkerId() != null) {
        String words = SILENT.formatted(expired.getWorkerId().replaceFirst("/[^/]*$", ""));
        int left = Objects.requireNonNullElse(expired.getRetries(), Task.TRIES) - 1;
        ExternalTaskEntity task = (ExternalTaskEntity) expired;
        task.failed(words, null, left, 0, null, null);
        task.unlock();
      }
    }
    return null;
  }
}
