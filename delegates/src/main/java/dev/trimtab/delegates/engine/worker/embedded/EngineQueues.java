package dev.trimtab.delegates.engine.worker.embedded;

import dev.trimtab.delegates.engine.worker.TaskQueue;
import java.util.function.Function;
import org.camunda.bpm.engine.ExternalTaskService;

/** Gives a worker in the server's process its queue for each worker id. */
public final class EngineQueues implements Function<String, TaskQueue> {
  private final ExternalTaskService engine;

  EngineQueues(ExternalTaskService engine) {
    this.engine = engine;
  }

  @Override
  public TaskQueue apply(String workerId) {
    return new EngineQueue(engine, workerId);
  }
}
