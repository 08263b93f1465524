package dev.trimtab.delegates.engine.worker.embedded;

import dev.trimtab.delegates.engine.worker.Task;
import dev.trimtab.delegates.engine.worker.TaskQueue;
import dev.trimtab.delegates.observations.CalibrationJob;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.camunda.bpm.engine.BadUserRequestException;
import org.camunda.bpm.engine.ExternalTaskService;

/** The tasks of the engine in this process, which asks for no login. */
record EngineQueue(ExternalTaskService engine, String workerId) implements TaskQueue {
  @Override
  public Optional<Task> take(Duration lock) {
    return engine
        .fetchAndLock()
        .workerId(workerId)
        .maxTasks(1)
        .orderByCreateTime()
        .asc()
        .subscribe()
        .topic(CalibrationJob.TOPIC, lock.toMillis())
        .variables(CalibrationJob.VARIABLES)
        .execute()
        .stream()
        .findFirst()
        .map(
            task ->
                Task.taken(
                    task.getId(),
                    task.getProcessInstanceId(),
                    task.getRetries(),
                    task.getVariables()));
  }

  @Override
  public void hold(Task task, Duration lock) {
    asHolder(() -> engine.lock(task.id(), workerId, lock.toMillis()));
  }

  @Override
  public void complete(Task task, Map<String, String> result) {
    asHolder(() -> engine.complete(task.id(), workerId, Map.copyOf(result)));
  }

  @Override
  public void fail(Task task, String words, int retries, Duration retryAfter) {
    asHolder(
        () -> engine.handleFailure(task.id(), workerId, words, retries, retryAfter.toMillis()));
  }

  private static void asHolder(Runnable call) {
    try {
      call.run();
    } catch (BadUserRequestException refused) {
      throw new LockLost();
    }
  }
}
